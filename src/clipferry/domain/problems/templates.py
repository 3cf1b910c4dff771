"""What can be wrong with a template, and what puts a channel at risk."""
