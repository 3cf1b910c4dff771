"""Where a duel's chunks and its recording are kept."""

import os
import secrets
from pathlib import Path

from clipduel.services.site import Site


def workshop(site: Site, duel_id: int) -> Path:
    """Holds all that can go once the recording is verified."""
    return site.home / "chunks" / str(duel_id)


def chunk(site: Site, duel_id: int, side: str, take: int, number: int) -> Path:
    return workshop(site, duel_id) / f"{side}-{take}-{number}"


def recording(site: Site, duel_id: int) -> Path:
    return site.home / "recordings" / f"duel-{duel_id}.mp4"


def write(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f"draft-{secrets.token_hex(8)}")
    try:
        draft.write_bytes(data)
        put_in_place(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def put_in_place(draft: Path, target: Path) -> None:
    """Whole and on the disk before any row speaks of it."""
    with draft.open("r+b") as stream:
        os.fsync(stream.fileno())
    target.parent.mkdir(parents=True, exist_ok=True)
    draft.replace(target)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
