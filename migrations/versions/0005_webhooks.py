"""Webhooks: triggers write a delivery in the transaction of the event that it tells of"""

from pathlib import Path

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_TELL = """DELETE FROM webhook_deliveries WHERE at < datetime({at}, '-30 days');
    INSERT INTO webhook_deliveries (webhook_id, event, channel_id, task_id, problem, at)
    SELECT id, event, channel_id, task_id, new.problem, {at} FROM webhooks, ({news})
    WHERE instr(events, event);"""
# A later step that fails is logged as 'failed' too, but its clip is on the channel.
_OF_TASK = _TELL.format(
    at="new.at",
    news="""SELECT channel_id, id AS task_id, CASE WHEN new.event = 'completed' THEN 'uploaded'
    WHEN status = 'failed' THEN 'failed' ELSE 'needs_you' END AS event FROM tasks WHERE id = new.task_id""",
)
_OF_HOLD = _TELL.format(
    at="datetime('now')",
    news="SELECT nullif(substr(new.scope, 9), '') AS channel_id, NULL AS task_id, 'needs_you' AS event",
)
_ANYONE_LISTENS = "EXISTS (SELECT 1 FROM webhooks)"
_NEEDS_PERSON = f"(new.scope = 'project' OR new.scope LIKE 'channel:%') AND {_ANYONE_LISTENS}"
_SQLITE_TRIGGERS = {
    "webhooks_hear_of_task": f"""AFTER INSERT ON logs
        WHEN new.event IN ('completed', 'failed', 'needs_review') AND {_ANYONE_LISTENS} BEGIN {_OF_TASK}""",
    "webhooks_hear_of_hold": f"AFTER INSERT ON holds WHEN {_NEEDS_PERSON} BEGIN {_OF_HOLD}",
    "webhooks_hear_of_new_cause": f"""AFTER UPDATE OF problem ON holds WHEN {_NEEDS_PERSON}
        AND json_extract(new.problem, '$.code') != json_extract(old.problem, '$.code') BEGIN {_OF_HOLD}""",
}


def upgrade() -> None:
    _create_tables()
    if op.get_bind().dialect.name == "postgresql":
        script = Path(__file__).with_name("0005_postgresql.sql").read_text("utf-8")
        op.get_bind().exec_driver_sql(script, execution_options={"no_parameters": True})
    else:
        for name, body in _SQLITE_TRIGGERS.items():
            op.get_bind().exec_driver_sql(f"CREATE TRIGGER {name} {body} END")


def _create_tables() -> None:
    op.create_table(
        "webhooks",
        sa.Column("id", sa.String(length=36), nullable=False),
        sa.Column("member", sa.String(length=64)),
        sa.Column("events", sa.Text(), nullable=False),
        sa.Column("tried_at", sa.DateTime()),
        sa.Column("problem", sa.JSON()),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_webhooks")),
    )
    op.create_table(
        "webhook_deliveries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("webhook_id", sa.String(length=36), nullable=False),
        sa.Column("event", sa.String(length=32), nullable=False),
        sa.Column("channel_id", sa.String(length=64)),
        sa.Column("task_id", sa.String(length=36)),
        sa.Column("problem", sa.JSON()),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("attempts", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("not_before", sa.DateTime()),
        sa.ForeignKeyConstraint(
            ["webhook_id"], ["webhooks.id"], name=op.f("fk_webhook_deliveries_webhook_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_webhook_deliveries")),
    )
    op.create_index("ix_webhook_deliveries_at", "webhook_deliveries", ["at"])
    op.create_index("ix_webhook_deliveries_in_line", "webhook_deliveries", ["webhook_id", "attempts", "id"])
