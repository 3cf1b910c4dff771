"""Adds another computer's exported data to this one's. Doing it twice changes nothing more."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from sqlalchemy import Table, TableClause, column, delete, func, select, table
from sqlalchemy.dialects.sqlite import insert

from clipferry.domain.problems import data
from clipferry.domain.queue.tasks import CAN_PAUSE, UNFINISHED, Status, StepKind
from clipferry.store.repositories import recovery_pause
from clipferry.store.repositories.base import in_chunks
from clipferry.store.repositories.link_numbers import LinkNumbers
from clipferry.store.repositories.state import NUMBERED_SHORTS_KEY, RESTORED_KEY
from clipferry.store.sqlite.exporting import LOCAL_KEYS
from clipferry.store.sqlite.receipt_repair import receipts_from_history
from clipferry.store.sqlite.restoring import doubt_since
from clipferry.store.tables.edits import clip_edits, edits
from clipferry.store.tables.full_schema import schema
from clipferry.store.tables.queue import (
    batches,
    clip_numbers,
    jobs,
    link_numbers,
    logs,
    quota_use,
    system_state,
    tasks,
    upload_history,
)
from clipferry.store.transaction import Transaction

Row = dict[str, Any]

_OF_A_TASK = (jobs, logs, clip_edits, schema.tables["stale_left"])
_CHOSEN = (schema.tables["templates"], schema.tables["channel_affiliates"])
_NUMBERS = (link_numbers, clip_numbers)
_orders, _ticks, _folders = (
    schema.tables[name] for name in ("order_items", "studio_ticks", "product_folders")
)
MERGED = (
    *(batches, tasks, edits, upload_history, quota_use, system_state, _orders, _ticks, _folders),
    *(*_OF_A_TASK, *_CHOSEN, *_NUMBERS),
)


@dataclass
class Merged:
    uploaded: int = 0
    """Uploads that this computer did not know of."""
    queued: int = 0
    kept: int = 0
    """Templates and affiliate ids where this computer's own stay."""
    renumbered: int = 0
    """Products of this computer whose link number had to give way."""


def clip_folders(tx: Transaction) -> dict[str, str]:
    """Each folder that clips were queued from, with its product's key at the latest of them."""
    return dict(
        tx.connection.execute(select(tasks.c.root, tasks.c.product_key).order_by(tasks.c.serial)).all()
    )


def count_uploads(tx: Transaction) -> int:
    return tx.connection.scalar(select(func.count()).select_from(upload_history)) or 0


def merge(theirs: Transaction, tx: Transaction, made_at: datetime, folders: Mapping[str, Path]) -> Merged:
    """`folders` says where each of the other computer's folders is here."""
    return _Merge(theirs, tx, folders).run(made_at)


class _Merge:
    def __init__(self, theirs: Transaction, tx: Transaction, folders: Mapping[str, Path]) -> None:
        self._theirs, self._tx, self._folders = theirs, tx, folders
        self._run = tx.connection.execute
        self._last_serial = tx.tasks.last_serial()
        self._result = Merged()

    def run(self, made_at: datetime) -> Merged:
        deliveries = schema.tables["webhook_deliveries"]
        last_delivery = self._tx.connection.scalar(select(func.max(deliveries.c.id))) or 0
        self._add_rows_of(new_tasks := self._add_tasks())
        self._add_uploads()
        self._take_numbers()
        self._add_orders()
        self._add_choices()
        # The other computer may have gone on since, and may still be running.
        self._doubt_since(made_at)
        if new_tasks:
            recovery_pause.begin(self._tx, only_public=True, after_serial=self._last_serial)
        # Triggers took the old uploads for news.
        self._run(delete(deliveries).where(deliveries.c.id > last_delivery))
        return self._result

    def _add_tasks(self) -> set[str]:
        """Returns the ids of those that are new here. A clip has one task, and this computer's stays."""
        here = self._run(
            select(*tasks.c["id", "root", "relative_path", "channel_id", "fingerprint", "copy"])
        ).all()
        paths, known = {row[0]: Path(*row[1:3]) for row in here}, {tuple(row[3:]) for row in here}
        sent, new = self._tx.history.keys(), []
        for row in self._rows(tasks):
            folder, key = self._folders.get(row["root"]), (row["channel_id"], row["fingerprint"], row["copy"])
            if path := paths.get(row["id"]):
                if folder and (found := folder / row["relative_path"]).is_file() and not path.is_file():
                    self._tx.tasks.move(row["id"], found)
            elif key not in known and (key not in sent or row["status"] == Status.COMPLETED):
                row["root"] = str(folder or row["root"])
                row["serial"] += self._last_serial
                row["position"] += self._last_serial if row["position"] >= 0 else 0
                new.append(row)
        used = {row["batch_id"] for row in new}
        self._insert(batches, (row for row in self._rows(batches) if row["id"] in used))
        for chunk in in_chunks(new):
            self._run(insert(_untyped(tasks)), chunk)
        self._result.queued = sum(row["status"] in UNFINISHED for row in new)
        return {row["id"] for row in new}

    def _add_rows_of(self, task_ids: set[str]) -> None:
        serials = dict(self._run(select(edits.c.id, edits.c.serial)).all())
        last = max(serials.values(), default=0)
        used = {row["edit_id"] for row in self._rows(clip_edits) if row["task_id"] in task_ids}
        wanted = [row for row in self._rows(edits) if row["id"] in used]
        new_serial = {row["serial"]: serials.get(row["id"], row["serial"] + last) for row in wanted}
        self._insert(edits, (row | {"serial": new_serial[row["serial"]]} for row in wanted))

        def renumbered(owner: Table, row: Row) -> Row:
            if owner is jobs and row["kind"] == StepKind.EDIT:
                return row | {"part": new_serial.get(row["part"], row["part"] + last)}
            return row | {"id": None} if owner is logs else row

        for owner in _OF_A_TASK:
            self._insert(
                owner, (renumbered(owner, row) for row in self._rows(owner) if row["task_id"] in task_ids)
            )
        self._tx.listing.put(task_ids)

    def _add_uploads(self) -> None:
        """Each gets a receipt here too. A clip that waits here, and was sent there, is done."""
        tx, known = self._tx, self._tx.history.keys()
        receipts = receipts_from_history(self._theirs)
        new = [
            each for each in receipts if (each.channel_id, each.fingerprint, each.copy_number) not in known
        ]
        twins = tx.tasks.with_fingerprints({each.fingerprint for each in new})
        for receipt in new:
            task = twins.get((receipt.channel_id, receipt.fingerprint))
            if task and task.copy == receipt.copy_number and task.status is not Status.COMPLETED:
                sent = task._replace(content_hash=receipt.content_hash)
                tx.complete(sent, receipt.video_id, receipt.speed_bps, found=True)
                for kind, _ in task.extras.steps():
                    tx.jobs.remove(task.id, kind)
            else:
                tx.history.keep(receipt)
        self._result.uploaded = len(new)

    def _take_numbers(self) -> None:
        """Theirs win, since their published titles quote them. Ours stay where they are free."""
        numbers = self._tx.using(LinkNumbers)
        before = numbers.all()
        for each in _NUMBERS:
            ours = [dict(row) for row in self._run(select(_untyped(each))).mappings()]
            self._run(delete(each))
            self._insert(each, self._rows(each))
            self._insert(each, iter(ours))
        after = {key: numbers.assign(key) for key in sorted(before, key=before.__getitem__)}
        changed = {key: number for key, number in after.items() if number != before[key]}
        self._result.renumbered = len(changed)
        waiting = select(tasks.c.id).where(
            tasks.c.serial <= self._last_serial, tasks.c.status.in_(UNFINISHED)
        )
        for task in self._tx.tasks.with_ids(self._tx.connection.scalars(waiting).all() if changed else ()):
            if task.product_key in changed and task.recipe.uses("link_number") and not task.session:
                recipe = task.recipe.with_link_number(changed[task.product_key])
                self._tx.tasks.update(
                    task.id, recipe=recipe, metadata=recipe.write(task.metadata, task.created_at)[0]
                )
                self._tx.tasks.update_each(
                    CAN_PAUSE, [task.id], status=Status.PAUSED, problem=data.PAUSED_BY_RECOVERY()
                )

    def _add_orders(self) -> None:
        """An order's rows all come from its newest report."""
        raw = _untyped(_orders).c
        as_of = dict(self._run(select(raw.order_id, raw.as_of)).all())
        newer = [row for row in self._rows(_orders) if row["as_of"] > as_of.get(row["order_id"], "")]
        for chunk in in_chunks({row["order_id"] for row in newer} & as_of.keys()):
            self._run(delete(_orders).where(_orders.c.order_id.in_(chunk)))
        self._insert(_orders, iter(newer))

    def _add_choices(self) -> None:
        for each in _CHOSEN:
            self._insert(each, self._rows(each))
            here = set(map(tuple, self._run(select(_untyped(each)))))
            self._result.kept += sum(tuple(row.values()) not in here for row in self._rows(each))
        self._insert(_ticks, self._rows(_ticks))
        found = (row for row in self._rows(_folders) if row["path"] in self._folders)
        self._insert(_folders, (row | {"path": str(self._folders[row["path"]])} for row in found))
        own = (*LOCAL_KEYS, RESTORED_KEY, NUMBERED_SHORTS_KEY)
        self._insert(
            system_state, (row for row in self._rows(system_state) if not row["key"].startswith(own))
        )
        # A computer that has queued nothing writes its Shorts as the other did.
        if not self._last_serial:
            self._tx.state.put(NUMBERED_SHORTS_KEY, bool(self._theirs.state.get(NUMBERED_SHORTS_KEY)))
        ledger = insert(_untyped(quota_use))
        most: Row = {"used": func.max(column("used"), ledger.excluded.used)}
        for row in self._rows(quota_use):
            self._run(ledger.on_conflict_do_update(["project", "day", "bucket"], set_=most), row)

    def _doubt_since(self, made_at: datetime) -> None:
        """From the earliest moment that either computer was still in doubt about. None is from the start."""
        doubts = [each.state.get(RESTORED_KEY) for each in (self._theirs, self._tx)]
        since = [doubt["since"] for doubt in doubts if doubt]
        self._tx.state.remove_all(RESTORED_KEY)
        doubt_since(self._tx, None if None in since else min([made_at, *map(datetime.fromisoformat, since)]))

    def _rows(self, source: Table) -> Iterator[Row]:
        return map(dict, self._theirs.connection.execute(select(_untyped(source))).mappings())

    def _insert(self, target: Table, rows: Iterator[Row]) -> None:
        """A row that is here already stays as it is."""
        for chunk in in_chunks(rows):
            self._run(insert(_untyped(target)).on_conflict_do_nothing(), chunk)


def _untyped(typed: Table) -> TableClause:
    """Values pass as they are stored, so that one damaged record stops no other."""
    return table(typed.name, *(column(each.name) for each in typed.c))
