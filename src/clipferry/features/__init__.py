"""One package for each feature, which owns its commands and queries."""
