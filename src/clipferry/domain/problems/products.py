"""What can be wrong with making, changing or importing a product."""
