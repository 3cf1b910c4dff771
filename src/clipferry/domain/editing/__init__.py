"""What an edit may change. The core has it, because a clip that arrived with superseded text is corrected by one."""
