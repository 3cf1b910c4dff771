"""A team's members, roles, approvals, keys and audit trail, on PostgreSQL."""
