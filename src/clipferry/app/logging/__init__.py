"""The log: writing it, searching it, and putting its lines into words."""
