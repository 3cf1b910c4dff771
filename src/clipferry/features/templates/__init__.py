"""Templates, and the rules for text."""
