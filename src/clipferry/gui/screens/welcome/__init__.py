"""The guide that leads a newcomer to a connected channel."""
