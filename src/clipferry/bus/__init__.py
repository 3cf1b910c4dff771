"""The message bus: the envelope, commands and their responses, and events."""
