"""The form that makes or changes a product's config file."""
