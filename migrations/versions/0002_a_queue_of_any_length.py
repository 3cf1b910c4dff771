"""A queue of any length: running totals, a list to sort and search, and deleted tasks"""

import json
from pathlib import Path

import sqlalchemy as sa
from alembic import op

# The stored keys must be those that today's code looks for, so these two are not frozen here.
from clipferry.domain.text.collation import folded, sort_key

revision = "0002"
down_revision = "0001"

_STAGE = """CASE WHEN {0}.is_deleted THEN 7 ELSE CASE {0}.status
    WHEN 'needs_review' THEN 0 WHEN 'failed' THEN 1 WHEN 'active' THEN 2
    WHEN 'pending' THEN 3 WHEN 'paused' THEN 4 WHEN 'completed' THEN 5 ELSE 6 END END"""
_DONE_AT = "CASE WHEN {0}.status IN ('completed', 'cancelled') THEN {0}.touched_at END"
_HAS_FAILED_STEP = "EXISTS (SELECT 1 FROM jobs WHERE task_id = {0} AND +status = 'failed')"
_FOLLOW_JOBS = f"""UPDATE task_list SET has_failed_step = {_HAS_FAILED_STEP.format("{0}.task_id")}
    WHERE serial = (SELECT serial FROM tasks WHERE id = {{0}}.task_id);"""
_COUNT_IN = """INSERT INTO task_tallies
    SELECT new.status, new.channel_id, new.batch_id, 1, new.size, new.bytes_sent, new.step_units
    WHERE NOT new.is_deleted
    ON CONFLICT (status, channel_id, batch_id) DO UPDATE SET clips = clips + 1, size = size + new.size,
    bytes_sent = bytes_sent + new.bytes_sent, step_units = step_units + new.step_units;"""
_OLD_TALLY = "status = old.status AND channel_id = old.channel_id AND batch_id = old.batch_id"
_COUNT_OUT = f"""UPDATE task_tallies SET clips = clips - 1, size = size - old.size,
    bytes_sent = bytes_sent - old.bytes_sent, step_units = step_units - old.step_units
    WHERE {_OLD_TALLY} AND NOT old.is_deleted;
    DELETE FROM task_tallies WHERE {_OLD_TALLY} AND clips = 0;"""
_TRIGGERS = {
    "task_added": f"AFTER INSERT ON tasks BEGIN {_COUNT_IN}",
    "task_dropped": f"""AFTER DELETE ON tasks
        BEGIN {_COUNT_OUT} DELETE FROM task_search WHERE rowid = old.serial;""",
    "task_recounted": f"""AFTER UPDATE
        OF status, channel_id, batch_id, size, bytes_sent, step_units, is_deleted
        ON tasks BEGIN {_COUNT_OUT} {_COUNT_IN}""",
    "task_moved_on": f"""AFTER UPDATE ON tasks
        WHEN new.status != old.status OR new.batch_id != old.batch_id OR {_DONE_AT.format("new")} IS NOT NULL
        BEGIN UPDATE task_list SET stage = {_STAGE.format("new")}, done_at = {_DONE_AT.format("new")},
        batch_id = new.batch_id WHERE serial = new.serial;""",
    "job_added": f"AFTER INSERT ON jobs WHEN new.status = 'failed' BEGIN {_FOLLOW_JOBS.format('new')}",
    "job_dropped": f"AFTER DELETE ON jobs WHEN old.status = 'failed' BEGIN {_FOLLOW_JOBS.format('old')}",
    "job_moved_on": f"""AFTER UPDATE OF status ON jobs WHEN 'failed' IN (old.status, new.status)
        BEGIN {_FOLLOW_JOBS.format("new")}""",
}


def upgrade() -> None:
    _extend_tasks()
    if op.get_bind().dialect.name == "postgresql":
        script = Path(__file__).with_name("0002_postgresql.sql").read_text("utf-8")
        op.get_bind().exec_driver_sql(script, execution_options={"no_parameters": True})
        return
    _create_tallies()
    _create_list()
    _list_tasks()
    filtered = ["has_failed_step", "done_at", "batch_id"]
    op.create_index("ix_task_list_serial", "task_list", ["serial", "stage", *filtered])
    op.create_index("ix_task_list_stage", "task_list", ["stage", "serial", *filtered])
    op.create_index("ix_task_list_names", "task_list", ["serial", "names"])
    for key in ("title_order", "product_order", "due_at", "size"):
        op.create_index(f"ix_task_list_{key}", "task_list", [key, "serial", "stage", *filtered])
    for name, body in _TRIGGERS.items():
        op.execute(f"CREATE TRIGGER {name} {body} END")


def _extend_tasks() -> None:
    op.add_column("tasks", sa.Column("is_deleted", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.drop_index("ix_tasks_status_due_at_position", "tasks")
    op.create_index("ix_tasks_in_line", "tasks", ["status", "due_at", "position", "channel_id", "not_before"])
    op.create_index(
        "ix_tasks_at_front",
        "tasks",
        ["status", "position", "channel_id", "not_before"],
        sqlite_where=sa.text("position < 0"),
        postgresql_where=sa.text("position < 0"),
    )
    op.create_index("ix_tasks_lately", "tasks", ["status", "touched_at", "is_deleted", "visibility", "size"])


def _create_tallies() -> None:
    op.create_table(
        "task_tallies",
        sa.Column("status", sa.String(length=32), nullable=False),
        sa.Column("channel_id", sa.String(length=64), nullable=False),
        sa.Column("batch_id", sa.String(length=36), nullable=False),
        *(
            sa.Column(name, sa.BigInteger(), nullable=False)
            for name in ("clips", "size", "bytes_sent", "step_units")
        ),
        sa.PrimaryKeyConstraint("status", "channel_id", "batch_id", name=op.f("pk_task_tallies")),
    )
    op.execute(
        """INSERT INTO task_tallies SELECT status, channel_id, batch_id, count(*), sum(size), sum(bytes_sent),
        sum(step_units) FROM tasks GROUP BY status, channel_id, batch_id"""
    )


def _create_list() -> None:
    op.create_table(
        "task_list",
        sa.Column("serial", sa.Integer(), nullable=False),
        sa.Column("stage", sa.Integer(), nullable=False),
        sa.Column("has_failed_step", sa.Boolean(), nullable=False),
        sa.Column("done_at", sa.DateTime()),
        sa.Column("batch_id", sa.String(length=36), nullable=False),
        sa.Column("id", sa.String(length=36), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("title_order", sa.LargeBinary(), nullable=False),
        sa.Column("product_order", sa.LargeBinary(), nullable=False),
        sa.Column("names", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["serial"], ["tasks.serial"], name=op.f("fk_task_list_serial"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("serial", name=op.f("pk_task_list")),
    )
    op.execute(
        """CREATE VIRTUAL TABLE task_search
        USING fts5(words, tokenize='trigram case_sensitive 1', columnsize=0)"""
    )


def _list_tasks() -> None:
    run = op.get_bind().exec_driver_sql
    found = run(
        f"""SELECT serial, {_STAGE.format("tasks")}, {_HAS_FAILED_STEP.format("tasks.id")},
        {_DONE_AT.format("tasks")}, batch_id, id, due_at, size, title, product_name, relative_path, metadata
        FROM tasks ORDER BY serial"""
    )
    for chunk in found.partitions(1000):
        rows, words = [], []
        for *copied, title, product, file, metadata in chunk:
            names = "\n".join(map(folded, (title, product, file)))
            rows.append((*copied, sort_key(title), sort_key(product), names))
            words.append((copied[0], f"{names}\n{folded(json.loads(metadata)['description'])}"))
        run("INSERT INTO task_list VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)
        run("INSERT INTO task_search (rowid, words) VALUES (?, ?)", words)
