"""Live figures about the queue, the workers and the computer."""
