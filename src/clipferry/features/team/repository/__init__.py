"""The SQL of a team's members, approvals and audit trail."""
