"""Templates, links, and the measuring and sorting of Thai text."""
