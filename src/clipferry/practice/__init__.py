"""The practice channel: a loopback server that behaves like YouTube, and sample products for it."""
