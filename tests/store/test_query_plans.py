from sqlalchemy import event

from clipferry.domain.queue.tasks import Status
from tests.support.world import CHANNEL


def test_the_few_clips_with_a_session_are_found_without_reading_the_others(stepped):
    database, asked = stepped.app.services.context.database, []

    @event.listens_for(database.engine, "before_cursor_execute")
    def note(_connection, _cursor, statement, parameters, *_):
        if statement.startswith("SELECT") and "session IS NOT NULL" in statement:
            asked.append((statement, parameters))

    with database.read() as tx:
        tx.tasks.next_due([CHANNEL], resuming=True)
        tx.tasks.waiting_groups()
        tx.tasks.in_doubt([Status.CANCELLED])
        tx.tallies.work_ahead(lambda _channel: tx.now, None)
        plans = [
            tx.connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values).all() for sql, values in asked
        ]
    assert len(plans) == 5
    assert all("ix_tasks_resumable" in str(plan) for plan in plans), plans
