"""Makes product folders, gives them their clips, and lists their links."""
