"""Where a duel's chunks and its recording are kept."""

import os
import secrets
from pathlib import Path

from clipduel.services.site import Site


def chunk_folder(site: Site, duel_id: int) -> Path:
    """Holds a duel's chunks and the merge's scratch files. It is deleted once the recording is verified."""
    return site.home / "chunks" / str(duel_id)


def chunk_path(site: Site, duel_id: int, side: str, take: int, number: int) -> Path:
    return chunk_folder(site, duel_id) / f"{side}-{take}-{number}"


def recording_path(site: Site, duel_id: int) -> Path:
    return site.home / "recordings" / f"duel-{duel_id}.mp4"


def write_atomically(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f"draft-{secrets.token_hex(8)}")
    try:
        draft.write_bytes(data)
        replace_durably(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def replace_durably(draft: Path, target: Path) -> None:
    """Renames a file into place with fsync, so that it is on the disk before a row refers to it."""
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
