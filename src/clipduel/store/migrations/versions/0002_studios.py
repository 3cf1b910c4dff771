"""Who is in a duel's studio, with their WebRTC signalling, and an index for counting its viewers."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "studios",
        sa.Column("duel_id", sa.Integer(), sa.ForeignKey("duels.id"), primary_key=True),
        sa.Column("side", sa.Text(), primary_key=True),
        sa.Column("tab", sa.Text(), server_default="", nullable=False),
        sa.Column("has_camera", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.Column("signal", sa.JSON()),
        sa.Column("seen_at", sa.Double(), nullable=False),
    )
    op.create_index("views_by_duel", "views", ["duel_id", "seen_at"])
