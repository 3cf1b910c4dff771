"""The Team screen, and the way into and out of a team."""
