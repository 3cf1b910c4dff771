"""Tasks, and the rules for when one may go: quota, pacing and holds."""
