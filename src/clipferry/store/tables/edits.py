"""Changes to published clips, and what undoes them."""
