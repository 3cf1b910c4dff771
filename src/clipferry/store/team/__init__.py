"""The queue's repositories as one machine of a team sees them, with its leases and rights."""
