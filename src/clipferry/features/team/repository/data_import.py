"""Copies a lone seller's data into a team, beside whatever the team has."""

from collections.abc import Callable, Iterator
from typing import Any

from sqlalchemy import Table, func, insert, select, tuple_
from sqlalchemy.dialects.postgresql import insert as insert_new

from clipferry.domain.problems import Refusal, server
from clipferry.domain.queue.tasks import StepKind
from clipferry.features.products.service import ProductFolders
from clipferry.store.database import Database
from clipferry.store.repositories import state
from clipferry.store.repositories.base import MACHINE, in_chunks
from clipferry.store.sqlite.restoring import doubt_since
from clipferry.store.tables import edits, queue
from clipferry.store.tables.full_schema import schema
from clipferry.store.tables.queue import link_numbers
from clipferry.store.team.file_locations import FileLocations
from clipferry.store.transaction import Transaction

Reseal = Callable[[str, str, bytes], bytes | None]
"""Takes a channel's id, a task's id and its session as the vault sealed it. None if it cannot be opened."""
Row = dict[str, Any]

_SELLERS_ONLY = (
    queue.batches,
    queue.tasks,
    queue.upload_history,
    queue.jobs,
    queue.logs,
    queue.messages,
    edits.edits,
    edits.clip_edits,
    schema.tables["stale_left"],
)
_CHOSEN = (schema.tables["templates"], schema.tables["channel_affiliates"], link_numbers, queue.clip_numbers)
"""Where the team has its own, that stays, and the seller is told."""
_FACTS = (
    queue.accounts,
    queue.playlists,
    schema.tables["video_views"],
    schema.tables["order_items"],
    schema.tables["product_folders"],
    schema.tables["studio_ticks"],
)
_WATCHED = (schema.tables["watches"], schema.tables["watched_files"], schema.tables["watched_contents"])
COPIED = (*_SELLERS_ONLY, *_CHOSEN, *_FACTS, *_WATCHED, queue.holds, queue.quota_use, queue.system_state)
"""The other tables are worked out from these, or from the vault."""
_NOT_FOR_A_TEAM = (
    state.COMMITS_KEY,
    state.FOLDER_KEY,
    state.RECEIPTS_SIZE_KEY,
    state.RECONCILE_KEY,
    "search_edition",
)


def move(source: Database, tx: Transaction, reseal: Reseal) -> int:
    """Returns the number of clips. It is all or nothing, as the team's transaction is.

    No worker may be running on the source. It keeps its rows, but will check the channel before it sends.
    """
    with source.write() as own:
        clips = _Move(own, tx, reseal).run()
        doubt_since(own, own.now)
    return clips


class _Move:
    def __init__(self, own: Transaction, team: Transaction, reseal: Reseal) -> None:
        self._own, self._team, self._reseal = own, team, reseal
        self._places = team.using(FileLocations)
        self._run = team.connection.execute
        self._tasks_before = team.tasks.last_serial()
        self._edits_before = team.connection.scalar(select(func.last_edit_serial())) or 0

    def run(self) -> int:
        self._refuse_twins(queue.tasks)
        self._refuse_twins(queue.upload_history)
        for table in _SELLERS_ONLY:
            for rows in self._rows(table):
                self._run(insert(table), rows)
        for table in (*_CHOSEN, *_FACTS):
            for rows in self._rows(table):
                self._run(insert_new(table).on_conflict_do_nothing(), rows)
        self._move_watches()
        self._add_quota()
        self._bring_sign_ins()
        self._team.using(ProductFolders).share()
        for scope, wait in self._own.holds.all().items():
            self._team.holds.put(scope, wait)
        if left := self._move_state() + sum(map(self._count_left, _CHOSEN)):
            self._team.state.add_notice(server.TEAM_KEPT_ITS_OWN(count=left))
        task_ids = self._own.connection.scalars(select(queue.tasks.c.id)).all()
        self._team.listing.put(task_ids)
        return len(task_ids)

    def _refuse_twins(self, table: Table) -> None:
        """Two records of one clip on one channel cannot be told apart, and neither may be dropped."""
        key = table.c["fingerprint", "channel_id", "copy"]
        for chunk in in_chunks(self._own.connection.execute(select(*key))):
            if title := self._run(select(table.c.title).where(tuple_(*key).in_(chunk)).limit(1)).first():
                raise Refusal(server.ALREADY_IN_TEAM(title=title[0]))

    def _rows(self, table: Table) -> Iterator[list[Row]]:
        found = self._own.connection.execute(select(table).order_by(*table.primary_key)).mappings()
        for chunk in in_chunks(found):
            yield [self._for_team(table, dict(row)) for row in chunk]

    def _for_team(self, table: Table, row: Row) -> Row:
        if row.get("machine") == "":
            row["machine"] = self._team.connection.info[MACHINE]
        if table is queue.tasks:
            row["serial"] += self._tasks_before
            row["position"] += self._tasks_before if row["position"] >= 0 else 0
            row["root"] = self._places.stored(row["root"])
            if sealed := row["session"]:
                # One that cannot be opened stays, so that the engine still knows that a try was made.
                row["session"] = self._reseal(row["channel_id"], row["id"], sealed) or sealed
        elif table is edits.edits:
            row["serial"] += self._edits_before
        elif table is queue.jobs and row["kind"] is StepKind.EDIT:
            row["part"] += self._edits_before
        elif table is queue.logs:
            del row["id"]
        return row

    def _count_left(self, table: Table) -> int:
        arrived = set(map(repr, self._run(select(table))))
        return sum(repr(row) not in arrived for row in self._own.connection.execute(select(table)))

    def _move_watches(self) -> None:
        """A folder that this machine already watches for the team stays as it is."""
        watches = schema.tables["watches"]
        for rows in self._rows(watches):
            self._run(insert_new(watches).on_conflict_do_nothing(), rows)
        kept = set(self._team.connection.scalars(select(watches.c.id)))
        for table in _WATCHED[1:]:
            for rows in self._rows(table):
                if wanted := [row for row in rows if row["watch_id"] in kept]:
                    self._run(insert_new(table).on_conflict_do_nothing(), wanted)

    def _bring_sign_ins(self) -> None:
        fetched = {row.channel_id: row.fetched_at for row in self._run(select(queue.accounts))}
        for channel in self._own.accounts.all():
            self._team.accounts.connect(channel, fetched[channel.id])

    def _add_quota(self) -> None:
        new = insert_new(queue.quota_use)
        total = {"used": queue.quota_use.c.used + new.excluded.used}
        for rows in self._rows(queue.quota_use):
            self._run(new.on_conflict_do_update(queue.quota_use.primary_key, set_=total), rows)

    def _move_state(self) -> int:
        """Returns how many of the seller's choices, such as presets, gave way to the team's."""
        stored, left = self._team.state, 0
        for key, value in self._own.connection.execute(select(queue.system_state)):
            if key in _NOT_FOR_A_TEAM or key.startswith((state.SENT_ELSEWHERE_KEY, state.CHANGED_KEY)):
                continue
            if key == state.NUMBERED_SHORTS_KEY:
                # A newcomer must not change the default of a team that is at work.
                if not self._tasks_before and stored.get(key) is None:
                    stored.put(key, value)
            elif key == state.RESTORED_KEY:
                stored.put(key, value | {"last_serial": value["last_serial"] + self._tasks_before})
            elif (teams := stored.get(key)) is None:
                stored.put(key, value)
            else:
                left += teams != value and not key.startswith((*state.MACHINES_OWN, "pace"))
        return left
