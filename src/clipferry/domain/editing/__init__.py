"""What an edit may change. It is in the core because a clip that arrived with old text is given one."""
