"""A team's queue of any length: a list, running totals, two turns to write, and the team's own limits"""

from pathlib import Path

from alembic import op

# The stored texts must be those that today's code looks for, so this is not frozen here.
from clipferry.domain.text.collation import packed

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    if op.get_bind().dialect.name != "postgresql":
        return
    _pack_texts()
    for script in sorted(Path(__file__).with_name("0007_team").glob("*.sql")):
        op.get_bind().exec_driver_sql(script.read_text("utf-8"), execution_options={"no_parameters": True})


def _pack_texts() -> None:
    run = op.get_bind().exec_driver_sql
    run("CREATE TABLE packed_texts (serial bigint, names bytea, description bytea)")
    found = run("SELECT serial, names, substr(words, length(names) + 2) FROM task_texts")
    for chunk in found.partitions(1000):
        rows = [(serial, packed(names), packed(description)) for serial, names, description in chunk]
        run("INSERT INTO packed_texts VALUES (%s, %s, %s)", rows)
