"""What the engine does about a clock that is wrong, or has been put back.

`clock_repair` is imported where it is used, since it loads every feature's tables.
"""

from collections.abc import Callable
from datetime import datetime

from loguru import logger

from clipferry.domain.clips.metadata import Visibility
from clipferry.domain.problems import clock
from clipferry.domain.server_clock import SLACK, ServerClock
from clipferry.store.database import Database
from clipferry.store.repositories.state import CLOCK_OFFSET_KEY
from clipferry.store.repositories.tasks import Task
from clipferry.store.transaction import Transaction

BECOMES_PUBLIC = (Visibility.PUBLIC, Visibility.SCHEDULED)


def must_pause(database: Database, server_clock: ServerClock, task: Task) -> bool:
    """Under a wrong clock, a clip that would become public goes only once a person has resumed it."""
    if not server_clock.is_wrong or task.metadata.visibility not in BECOMES_PUBLIC:
        return False
    with database.read() as tx:
        activity = tx.activity.of(task.id)
    was_paused = False
    for each in activity:
        if was_paused and each.event == "resumed":
            return False
        was_paused |= each.problem is not None and each.problem.code == clock.CLOCK_PAUSED.code
    return True


def report(database: Database, server_clock: ServerClock, record: Callable[[Transaction], None]) -> None:
    """Tells the user of a wrong clock, or takes that back. `record` runs in the same transaction."""
    problem = server_clock.problem()
    with database.read() as tx:
        was_in_doubt = tx.state.get(CLOCK_OFFSET_KEY) is not None
        if not (problem or was_in_doubt or clock.CLOCK_WRONG.among(tx.state.notices())):
            return
    with database.write() as tx:
        if problem:
            logger.warning("clock.wrong", code=problem.code, values=problem.values)
            tx.state.add_notice(problem)
        else:
            tx.state.dismiss_notice(clock.CLOCK_WRONG.code)
        record(tx)


def record_offset(tx: Transaction, server_clock: ServerClock) -> None:
    """Stores how wrong the clock is. Once it is right again, corrects what was recorded under it."""
    if server_clock.is_wrong:
        tx.state.put(CLOCK_OFFSET_KEY, server_clock.offset.total_seconds())
    else:
        from clipferry.store.sqlite import clock_repair

        clock_repair.clamp_timestamps(tx)
        tx.state.remove_all(CLOCK_OFFSET_KEY)


def catch_up(tx: Transaction, server_clock: ServerClock, last_seen: datetime | None = None) -> None:
    """For the start of work, and after the clock has gone back from `last_seen`."""
    from clipferry.store.sqlite import clock_repair

    latest = clock_repair.latest_work(tx)
    went_back_by = max(latest, last_seen or latest) - tx.now
    if went_back_by > SLACK:
        logger.warning("clock.went_back", seconds=round(went_back_by.total_seconds()))
        clock_repair.rewind_waits(tx, went_back_by)
    if went_back_by > SLACK or tx.state.get(CLOCK_OFFSET_KEY) is not None:
        # The clock may have been set since the stored offset was measured.
        tx.state.put(CLOCK_OFFSET_KEY, server_clock.offset.total_seconds() if server_clock.is_known else 0)
