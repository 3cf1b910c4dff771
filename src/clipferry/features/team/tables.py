"""The team's own tables, which members only read. migrations/versions/0004_team/ makes them."""

from sqlalchemy import column, table

from clipferry.store.columns import UtcTime

team_members = table("team_members", *map(column, ("login", "name", "has_joined")))
team_roles = table("team_roles", *map(column, ("login", "channel_id", "role")))
team_clips = table("team_clips", *map(column, ("task_id", "queued_by", "assignee")))
team_audit = table(
    "team_audit",
    column("at", UtcTime),
    *map(column, ("id", "member", "deed", "channel_id", "task_id", "subject", "detail")),
)
