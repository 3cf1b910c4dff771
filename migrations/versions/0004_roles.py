"""A team's members, roles and audit trail. A lone seller's database needs none of it"""

from pathlib import Path

from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    if op.get_bind().dialect.name == "postgresql":
        for script in sorted(Path(__file__).with_name("0004_team").glob("*.sql")):
            op.get_bind().exec_driver_sql(
                script.read_text("utf-8"), execution_options={"no_parameters": True}
            )
