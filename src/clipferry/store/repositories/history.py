"""What has been sent, and the number that each clip has for good. Both outlive the tasks."""

from collections.abc import Iterable
from datetime import datetime
from uuid import uuid4

from sqlalchemy import Connection, bindparam, delete, exists, insert, select, text

from clipferry.store.files.receipts import Receipt
from clipferry.store.repositories.base import Repository, in_chunks
from clipferry.store.repositories.tasks import Task
from clipferry.store.tables.queue import accounts, clip_numbers, upload_history

_c = upload_history.c
_ADD = insert(upload_history)
_COPIES = (
    select(_c.channel_id, _c.fingerprint, _c["copy"], _c.video_id)
    .where(_c.fingerprint.in_(bindparam("wanted")))
    .order_by(_c["copy"])
)
_OF_TEAM = text("SELECT * FROM team_clip_numbers(CAST(:wanted AS text[]), CAST(:held AS text[]))")
"""A product may be two clients', and its numbers must not be given twice."""


class History(Repository):
    def __init__(self, connection: Connection, now: datetime) -> None:
        super().__init__(connection, now)
        self.new_receipts: list[Receipt] = []

    def record(self, task: Task, video_id: str | None, speed_bps: float) -> None:
        copied = ("channel_id", "fingerprint", "kind", "size", "duration_s", "product_key", "video_number")
        self.keep(
            Receipt(
                task_id=task.id,
                copy_number=task.copy,
                video_id=video_id,
                title=task.metadata.title,
                speed_bps=speed_bps,
                content_hash=task.content_hash,
                uploaded_at=self._now,
                **{name: getattr(task, name) for name in copied},
            )
        )

    def keep(self, receipt: Receipt) -> None:
        row = receipt.model_dump(exclude={"copy_number", "product_key", "video_number", "was_sent_by_us"})
        self._connection.execute(_ADD, row | {"id": str(uuid4()), "copy": receipt.copy_number})
        self.new_receipts.append(receipt)

    def keys(self) -> set[tuple[str, str, int]]:
        """The channel, fingerprint and copy of every upload."""
        rows = self._connection.execute(select(_c.channel_id, _c.fingerprint, _c["copy"]))
        return {(channel, fingerprint, copy) for channel, fingerprint, copy in rows}

    def uploads_of(self, fingerprints: Iterable[str]) -> dict[tuple[str, str], tuple[int, str | None]]:
        """The latest copy and its video id, by channel and fingerprint."""
        return {
            (channel, fingerprint): (copy, video_id)
            for chunk in in_chunks(fingerprints)
            for channel, fingerprint, copy, video_id in self._connection.execute(_COPIES, {"wanted": chunk})
        }

    def recorded(self, video_ids: Iterable[str]) -> set[str]:
        return {row.video_id for row in self._among(select(_c.video_id), _c.video_id, video_ids)}

    def unused_channels(self) -> set[str]:
        """The connected channels that this data folder has never uploaded to."""
        has_upload = exists().where(_c.channel_id == accounts.c.channel_id)
        return set(self._connection.scalars(select(accounts.c.channel_id).where(~has_upload)))

    def numbers(self, product_keys: Iterable[str], held: Iterable[str] = ()) -> dict[str, dict[str, int]]:
        """By product key, then fingerprint. Another client's fingerprint has a stand-in, unless `held`."""
        of_team = _OF_TEAM.bindparams(held=list(held)) if self._machine else None
        numbers: dict[str, dict[str, int]] = {}
        for chunk in in_chunks(product_keys):
            own = select(clip_numbers).where(clip_numbers.c.product_key.in_(chunk))
            query = own if of_team is None else of_team.bindparams(wanted=chunk)
            for product_key, fingerprint, number in self._connection.execute(query).all():
                numbers.setdefault(product_key, {})[fingerprint] = number
        return numbers

    def give_numbers(self, numbers: Iterable[tuple[str, str, int]]) -> None:
        names = ("product_key", "fingerprint", "number")
        self._insert(clip_numbers, (dict(zip(names, row, strict=True)) for row in numbers))

    def clear_numbers(self, product_key: str) -> None:
        self._connection.execute(delete(clip_numbers).filter_by(product_key=product_key))
