"""Password recovery, idempotent forms, and what take-downs, reports and offers remember."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "recovery_codes",
        sa.Column("person_id", sa.Integer(), sa.ForeignKey("people.id"), primary_key=True),
        sa.Column("code_hash", sa.Text(), primary_key=True),
    )
    op.create_table(
        "password_resets",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("person_id", sa.Integer(), sa.ForeignKey("people.id"), nullable=False, index=True),
        sa.Column("token_hash", sa.Text(), unique=True),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "form_submissions",
        sa.Column("key", sa.Text(), primary_key=True),
        sa.Column("response", sa.LargeBinary()),
        sa.Column("expires_at", sa.Double(), nullable=False),
    )
    op.add_column("duels", sa.Column("taken_down_by", sa.Integer()))
    op.add_column("offers", sa.Column("end_reason", sa.Text()))
    op.add_column("recordings", sa.Column("takedown_outcome", sa.Text()))
    op.add_column("recordings", sa.Column("publish_at", sa.Double()))
    op.add_column("reports", sa.Column("closed_by", sa.Integer()))
    # Recordings of duels that are taken down may be on YouTube, or on their way there.
    op.execute(
        "INSERT INTO jobs (kind, subject, due_at) SELECT 'publish', duels.id, 0 "
        "FROM duels JOIN recordings ON recordings.duel_id = duels.id "
        "WHERE duels.is_taken_down AND recordings.task_id IS NOT NULL"
    )
