"""The SQL of the queue itself. A feature's own is in its `repository`."""
