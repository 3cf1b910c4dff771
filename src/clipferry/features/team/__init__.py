"""Making and joining a team, and approving each other's clips."""
