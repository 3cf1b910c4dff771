"""What is being sent, what waits and why, and what needs a person."""
