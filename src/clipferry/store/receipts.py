"""A line for each upload, kept outside the database, so that no restore can forget one."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from clipferry.domain.clip import Kind
from clipferry.domain.value import Value
from clipferry.store.failures import disk_failures
from clipferry.store.files import flush


class Receipt(Value):
    task_id: str
    channel_id: str
    fingerprint: str
    copy_number: int
    video_id: str | None
    title: str
    kind: Kind
    size: int
    duration_s: float
    speed_bps: float
    uploaded_at: datetime
    product_key: str
    video_number: int
    was_sent_by_us: bool = True


class Receipts:
    def __init__(self, path: Path) -> None:
        self._path = path

    def add(self, receipts: Sequence[Receipt]) -> None:
        if not receipts:
            return
        with disk_failures(self._path.parent), self._path.open("ab") as file:
            # Each begins a line, so that one which a crash cut short spoils no other.
            file.write(b"".join(b"\n" + receipt.model_dump_json().encode() for receipt in receipts))
            flush(file)

    def __iter__(self) -> Iterator[Receipt]:
        with suppress(FileNotFoundError), self._path.open("rb") as file:
            for line in file:
                with suppress(ValidationError):
                    yield Receipt.model_validate_json(line)
