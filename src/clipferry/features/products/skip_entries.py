"""`skip` in a clip's entry of the config file, which takes it out of a product and leaves the file alone."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from clipferry.domain.problems import Refusal
from clipferry.features.products.editing import open_draft
from clipferry.features.products.writing import save
from clipferry.intake.config_file import find_config
from clipferry.intake.folders import list_folder
from clipferry.intake.values.text import squashed
from clipferry.media.sidecars import name_key


def is_skipped(video: Path) -> bool:
    try:
        found = find_config(list_folder(video.parent).files)
    except Refusal:
        return False
    entries = found[1].entries if found else {}
    return (name := _entry_name(entries, video)) in entries and entries[name].skip


def set_skipped(video: Path, *, skip: bool) -> None:
    """Raises `Refusal`."""
    if is_skipped(video) == skip:
        return
    draft = open_draft(video.parent)
    if draft.fault:
        raise Refusal(draft.fault)
    key = next((key for key in draft.document if squashed(key) == "videos"), "videos")
    entries = draft.document[key] = draft.document.get(key) or {}
    name = _entry_name(entries, video)
    entry = {key: value for key, value in (entries.get(name) or {}).items() if squashed(key) != "skip"}
    entries[name] = entry | {"skip": True} if skip else entry
    if not entries[name]:
        del entries[name]
    save(draft)


def _entry_name(entries: Mapping[str, Any], video: Path) -> str:
    """An entry may be in another letter case, and may omit the extension."""
    if video.name in entries:
        return video.name
    similar = {name_key(name.removeprefix("./")): name for name in entries}
    return similar.get(name_key(video.name)) or similar.get(name_key(video.stem)) or video.name
