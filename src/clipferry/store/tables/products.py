"""The product folders that Clipferry knows."""
