"""Hashes of a clip's whole content: for its identity, its footage and its approval"""

from pathlib import Path

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.add_column("tasks", sa.Column("content_hash", sa.String(length=64)))
    op.add_column("tasks", sa.Column("footage_hash", sa.String(length=64)))
    op.add_column("tasks", sa.Column("approval", sa.JSON()))
    op.add_column("upload_history", sa.Column("content_hash", sa.String(length=64)))
    op.create_table(
        "known_files",
        sa.Column("machine", sa.Text(), nullable=False, server_default=""),
        sa.Column("path", sa.Text(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("mtime_ns", sa.BigInteger(), nullable=False),
        sa.Column("fingerprint", sa.String(length=64), nullable=False),
        sa.Column("content_hash", sa.String(length=64)),
        sa.PrimaryKeyConstraint("machine", "path", name=op.f("pk_known_files")),
    )
    op.create_index("ix_known_files_fingerprint", "known_files", ["fingerprint"])
    op.create_index("ix_tasks_root", "tasks", ["root"])
    op.create_index("ix_tasks_product_key_serial", "tasks", ["product_key", "serial"])
    op.create_index(
        "ix_order_items_by_time", "order_items", ["ordered_at", "status", "commission", "order_id"]
    )
    if op.get_bind().dialect.name == "sqlite":
        # On the status alone it ties with other indexes, and the new columns would tip SQLite's choice.
        op.drop_index("ix_tasks_resumable", "tasks")
        is_open = sa.text("session IS NOT NULL")
        op.create_index("ix_tasks_resumable", "tasks", ["status", "session"], sqlite_where=is_open)
    if op.get_bind().dialect.name == "postgresql":
        script = Path(__file__).with_name("0006_postgresql.sql").read_text("utf-8")
        op.get_bind().exec_driver_sql(script, execution_options={"no_parameters": True})
