"""Notes which topics a transaction writes to, from the tables that its statements name."""

from typing import Any

from sqlalchemy import Connection, Engine, UpdateBase, event

from clipferry.domain.topics import Topic

_TABLES = {
    Topic.TASKS: "tasks batches jobs logs edits clip_edits upload_history clip_numbers known_files"
    " task_list task_search task_tallies",
    Topic.CHANNELS: "accounts playlists sign_ins",
    Topic.LIMITS: "quota_use holds machine_holds team_limits",
    Topic.STATE: "system_state machine_state messages",
    Topic.PRODUCTS: "product_folders studio_ticks link_numbers",
    Topic.TEMPLATES: "templates channel_affiliates",
    Topic.ORDERS: "order_items video_views",
    Topic.WATCHES: "watches watched_files watched_contents stale_left",
    Topic.WEBHOOKS: "webhooks webhook_deliveries",
    Topic.TEAM: "machines passes places team_clips team_members team_roles",
}
"""A write to a table that is not listed is announced as `EVERYTHING`."""
_TOPIC_OF = {table: topic for topic, tables in _TABLES.items() for table in tables.split()}


def track_writes(engine: Engine) -> None:
    @event.listens_for(engine, "after_execute")
    def note(connection: Connection, statement: Any, *_: object) -> None:
        if isinstance(statement, UpdateBase):
            topic = _TOPIC_OF.get(getattr(statement.table, "name", ""), Topic.EVERYTHING)
            topics_written(connection).add(topic)

    event.listen(engine, "begin", lambda connection: topics_written(connection).clear())


def topics_written(connection: Connection) -> set[Topic]:
    """By the open transaction, so far."""
    topics: set[Topic] = connection.info.setdefault("topics", set())
    return topics
