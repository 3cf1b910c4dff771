"""The copies of clips that Clipferry puts in product folders. An original is only ever read.

Each folder has a hidden manifest of its copies, so that no file of the seller's is taken for one.
"""

import filecmp
import json
import os
import shutil
from contextlib import suppress
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from clipferry.domain.problems import Refusal, files
from clipferry.domain.value import Value
from clipferry.features.products.folder_names import folded, folder_name, numbered
from clipferry.features.products.writing import writing_in
from clipferry.file_lock_retry import retry_on_file_lock
from clipferry.intake.folders import list_folder, printable
from clipferry.media.captions import CAPTION_SUFFIXES
from clipferry.media.clips import examine
from clipferry.media.copy_detection import still_changing
from clipferry.media.fingerprint import fingerprint
from clipferry.media.pictures import PICTURE_SUFFIXES
from clipferry.store.files.atomic_write import flush, hidden_part, replace_file

MANIFEST = ".copied-clips.json"


class _Copy(Value):
    original: str
    fingerprint: str


_ENTRIES = TypeAdapter(dict[str, _Copy])


def copy_clip(source: Path, folder: Path) -> tuple[Path, bool]:
    """The copy, and whether the product had it already. Its thumbnail and captions come along.

    Raises `Refusal`.
    """
    if still_changing([source], lambda: False):
        raise Refusal(files.CLIP_BEING_COPIED(file=source.name))
    clip = examine(source)
    if clip.facts is None:
        raise Refusal(clip.problems[0])
    for video in list_folder(folder).videos:
        if is_same_content(source, video):
            return video, True
    with writing_in(folder):
        stem = _free_stem(source, folder)
        copy = folder / f"{stem}{source.suffix}"
        with hidden_part(folder) as part:
            _write(source, part)
            if (part.stat().st_size, source.stat().st_mtime_ns) != (clip.size, clip.mtime_ns):
                raise Refusal(files.CLIP_BEING_COPIED(file=source.name))
            # The clip appears last, since a watched folder may queue it at once.
            for sidecar in _sidecars(source):
                with hidden_part(folder) as sidecar_part:
                    _write(sidecar, sidecar_part)
                    _publish(sidecar, sidecar_part, folder / f"{stem}{sidecar.name[len(source.stem) :]}")
            _publish(source, part, copy)
    return copy, False


def original_of(file: Path) -> Path | None:
    """Where a copy came from. None for a file of the seller's own, or a copy that has been changed since."""
    with suppress(OSError):
        if (copy := _read_manifest(file.parent).get(file.name)) and copy.fingerprint == fingerprint(file):
            return Path(copy.original)
    return None


def remove_copy(video: Path, *, kept_at: Path | None = None) -> bool:
    """Deletes it only if it is Clipferry's own copy, and its original or `kept_at` has every byte of it."""
    if not _remove_if_spare(video, kept_at):
        return False
    for sidecar in _sidecars(video):
        ending = sidecar.name[len(video.stem) :]
        _remove_if_spare(sidecar, kept_at and kept_at.with_name(kept_at.stem + ending))
    return True


def is_same_content(one: Path, other: Path) -> bool:
    try:
        return filecmp.cmp(one, other, shallow=False)
    except OSError:
        return False


def _remove_if_spare(file: Path, kept_at: Path | None) -> bool:
    if not (original := original_of(file)):
        return False
    others = (other for other in (kept_at, original) if other and is_same_content(file, other))
    try:
        if all(map(file.samefile, others)):
            return False
        retry_on_file_lock(file.unlink)
    except OSError:
        return False
    with suppress(OSError):
        entries = _read_manifest(file.parent)
        _save_manifest(file.parent, {name: copy for name, copy in entries.items() if name != file.name})
    return True


def _write(source: Path, part: Path) -> None:
    with source.open("rb") as original, part.open("xb") as copy:
        shutil.copyfileobj(original, copy)
        flush(copy)
        times = os.fstat(original.fileno())
    with suppress(OSError):
        os.utime(part, ns=(times.st_atime_ns, times.st_mtime_ns))


def _publish(source: Path, part: Path, copy: Path) -> None:
    entry = _Copy(original=str(printable(original_of(source) or source)), fingerprint=fingerprint(part))
    _save_manifest(copy.parent, _read_manifest(copy.parent) | {copy.name: entry})
    retry_on_file_lock(lambda: part.rename(copy))


def _sidecars(video: Path) -> list[Path]:
    """The pictures and captions that have the clip's name."""
    stem, found = folded(video.stem), []
    for name in os.listdir(video.parent):  # noqa: PTH208 (a phone's folder holds thousands)
        before, _, ending = name.rpartition(".")
        suffix = f".{ending.lower()}"
        owners = (before, before.rpartition(".")[0]) if suffix in CAPTION_SUFFIXES else (before,)
        if suffix in PICTURE_SUFFIXES + CAPTION_SUFFIXES and stem in map(folded, owners):
            found.append(video.parent / name)
    return [path for path in found if path.is_file()]


def _free_stem(source: Path, folder: Path) -> str:
    """No file has it, or the clip would take another's thumbnail and captions."""
    names = [folded(path.name) for path in folder.iterdir()]
    stems = numbered(folder_name(source.stem))
    return next(stem for stem in stems if not any(name.startswith(f"{folded(stem)}.") for name in names))


def _read_manifest(folder: Path) -> dict[str, _Copy]:
    """Where it is missing or damaged, every file counts as the seller's."""
    try:
        return _ENTRIES.validate_json((folder / MANIFEST).read_bytes())
    except (OSError, ValidationError):
        return {}


def _save_manifest(folder: Path, entries: dict[str, _Copy]) -> None:
    if entries:
        replace_file(folder / MANIFEST, json.dumps(_ENTRIES.dump_python(entries), indent=2).encode())
    else:
        (folder / MANIFEST).unlink(missing_ok=True)
