"""Plain rules and values. Nothing here reads a disk, a network or the time."""
