"""The HTTP API of `clipferry serve`. It needs the extra `serve`, and only that command loads it."""
