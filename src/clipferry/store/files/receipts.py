"""A line for each upload, kept outside the database, so that no restore can forget one."""

import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from pydantic import ValidationError

from clipferry.domain.clips.clip import Kind
from clipferry.domain.value import Value
from clipferry.store.failures import disk_failures
from clipferry.store.files.atomic_write import flush

_TAIL_BYTES = 16 * 1024
_COMMIT_NUMBER = re.compile(rb'"commit":(\d{1,15})}')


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
    content_hash: str | None = None

    @property
    def key(self) -> tuple[str, str, int]:
        return self.channel_id, self.fingerprint, self.copy_number


class Receipts:
    def __init__(self, path: Path) -> None:
        self.path = path

    def add(self, receipts: Sequence[Receipt], commit_number: int) -> None:
        if not receipts:
            return
        with disk_failures(self.path.parent), self.path.open("ab") as file:
            # Each begins a line, so that one which a crash cut short spoils no other.
            file.write(b"".join(b"\n" + _encode(receipt, commit_number) for receipt in receipts))
            flush(file)

    def size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def last_commit_number(self) -> int:
        """Reads only the file's end. 0 if no receipt there has one."""
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            file.seek(max(0, file.seek(0, os.SEEK_END) - _TAIL_BYTES))
            return max(map(int, _COMMIT_NUMBER.findall(file.read())), default=0)
        return 0

    def __iter__(self) -> Iterator[Receipt]:
        with suppress(FileNotFoundError), self.path.open("rb") as file:
            for line in file:
                with suppress(ValidationError):
                    yield Receipt.model_validate_json(line)


def _encode(receipt: Receipt, commit_number: int) -> bytes:
    line = receipt.model_dump(mode="json") | {"commit": commit_number}
    return json.dumps(line, ensure_ascii=False, separators=(",", ":")).encode()
