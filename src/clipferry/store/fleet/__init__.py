"""One queue on many computers: who is running, who holds what, and what is true of one of them only."""
