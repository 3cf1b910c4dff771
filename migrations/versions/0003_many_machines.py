"""Many machines: what each keeps for itself, and how they take turns"""

from pathlib import Path

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table in ("tasks", "jobs"):
        op.add_column(table, sa.Column("machine", sa.Text()))
        op.add_column(table, sa.Column("lease_until", sa.DateTime()))
    for table in ("watches", "product_folders", "messages"):
        op.add_column(table, sa.Column("machine", sa.Text(), nullable=False, server_default=""))
    op.add_column("product_folders", sa.Column("channel_id", sa.Text()))
    op.create_table(
        "machine_state",
        sa.Column("machine", sa.Text(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("machine", "key", name=op.f("pk_machine_state")),
    )
    if op.get_bind().dialect.name == "postgresql":
        script = Path(__file__).with_name("0003_postgresql.sql").read_text("utf-8")
        op.get_bind().exec_driver_sql(script, execution_options={"no_parameters": True})
