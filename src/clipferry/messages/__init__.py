"""The envelope, one model for each type of message, and the bus that carries them."""
