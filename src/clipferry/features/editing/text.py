"""An edit in the user's words, for the window and the command line alike."""

from itertools import takewhile

from clipferry.domain.clips.fields import CLIP_FIELDS, PLAIN_FIELDS
from clipferry.domain.editing.change import (
    PART_FIELDS,
    ClipPreview,
    Content,
    EditPreview,
    EditView,
    Part,
    Purpose,
)
from clipferry.domain.text.length import ELLIPSIS, shorten
from clipferry.domain.text.translatable import translatable
from clipferry.i18n.translator import Translator

_PLAIN_PARTS = {field.short_name: field for field in PLAIN_FIELDS}
_ASKED = {name: field.label for name, field in CLIP_FIELDS.items()} | {
    "times": translatable("Schedule anew"),
    "shift_days": translatable("Move by days"),
    "replace": translatable("Find and replace"),
    "recipes": translatable("The product's current details"),
}
_LONGEST_EXCERPT = 600


def differences(clip: ClipPreview, _: Translator) -> list[tuple[str, str, str]]:
    """Each part's name, what it was, and what it becomes."""
    found = []
    for part in clip.parts:
        before, after = _value(clip.before, part, _), _value(clip.after, part, _)
        if part == Part.DESCRIPTION:
            before, after = _changed_lines(before, after)
        name = "playlist" if part == Part.PLAYLISTS else PART_FIELDS[part][0]
        found.append((_(CLIP_FIELDS[name].label), before or _("(none)"), after or _("(none)")))
    return found


def tally(preview: EditPreview, _: Translator) -> str:
    changing = sum(bool(clip.parts) for clip in preview.clips)
    return _("Clips that change: {count} of {total}", count=changing, total=len(preview.clips))


def cost(preview: EditPreview, _: Translator) -> str:
    if not preview.units:
        return _("This uses no quota.")
    text = _(
        "Quota: about {units} units, of {left} left today.", units=preview.units, left=preview.units_left
    )
    if preview.last_day_at:
        text += " " + _(
            "{count} of the clips on YouTube change today, and the rest day by day, the last on {time}.",
            count=preview.changed_today,
            time=_.time(preview.last_day_at),
        )
    return text


def subject(edit: EditView, _: Translator) -> str:
    what = ", ".join(_(label) for name, label in _ASKED.items() if name in edit.asked)
    if edit.purpose is Purpose.DELETE:
        return _("Delete from YouTube")
    return _("Undo: {what}", what=what) if edit.purpose is Purpose.UNDO else what


def progress(edit: EditView, _: Translator) -> str:
    if edit.purpose is Purpose.DELETE:
        text = _.plural("{count} clip deleted.", "{count} clips deleted.", edit.changed)
    else:
        text = _.plural("{count} clip changed.", "{count} clips changed.", edit.changed)
    if edit.waiting:
        text += " " + _("Still to do on YouTube: {count}.", count=edit.waiting)
    return text


def _value(content: Content, part: str, _: Translator) -> str:
    metadata = content.metadata
    if field := _PLAIN_PARTS.get(part):
        return _(field.label_of(getattr(metadata, field.name)))
    match part:
        case Part.TAGS:
            return ", ".join(metadata.tags)
        case Part.VISIBILITY if metadata.publish_at:
            return _("Private until {time}, then public", time=_.time(metadata.publish_at))
        case Part.VISIBILITY:
            return _.visibility(metadata.privacy)
        case Part.PLAYLISTS:
            return ", ".join(map(str, content.playlists))
    return metadata.title if part == Part.TITLE else metadata.description


def _changed_lines(before: str, after: str) -> tuple[str, str]:
    """Leaves out the lines at either end that stay, so that one changed link can be seen."""
    old, new = before.split("\n"), after.split("\n")
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])

    def excerpt(lines: list[str]) -> str:
        text = shorten("\n".join(lines[head : len(lines) - tail]), _LONGEST_EXCERPT)
        return " ".join(filter(None, (ELLIPSIS if head else "", text, ELLIPSIS if tail else "")))

    return excerpt(old), excerpt(new)


def _shared(old: list[str], new: list[str]) -> int:
    return len(list(takewhile(bool, map(str.__eq__, old, new))))


def products_not_undone(edit: EditView, _: Translator) -> str:
    """Empty unless the edit is of a kind that can change products too."""
    text = _("Undo changes only the clips. If a product got the new link or price too, edit it on Products.")
    return text if "replace" in edit.asked else ""
