"""An edit in the user's words, for the window and the command line alike."""

from itertools import takewhile

from clipferry.domain.clips.metadata import CATEGORIES
from clipferry.domain.editing.change import ClipPreview, Content, EditPreview, EditView, Part, Purpose
from clipferry.domain.text.length import ELLIPSIS, shorten, translatable
from clipferry.i18n.translator import Translator

_PARTS = {
    Part.TITLE: translatable("Title"),
    Part.DESCRIPTION: translatable("Description"),
    Part.TAGS: translatable("Tags"),
    Part.CATEGORY: translatable("Category"),
    Part.VISIBILITY: translatable("Privacy"),
    Part.PLAYLISTS: translatable("Playlist"),
}
_ASKED = {
    "title": _PARTS[Part.TITLE],
    "description": _PARTS[Part.DESCRIPTION],
    "tags": _PARTS[Part.TAGS],
    "category_id": _PARTS[Part.CATEGORY],
    "privacy": _PARTS[Part.VISIBILITY],
    "playlist": _PARTS[Part.PLAYLISTS],
    "publish_at": translatable("Publish time"),
    "template": translatable("Template"),
    "replace": translatable("Find and replace"),
    "recipes": translatable("The product's current details"),
}
_LONGEST_EXCERPT = 600


def differences(clip: ClipPreview, _: Translator) -> list[tuple[str, str, str]]:
    """Each part's name, what it was, and what it becomes."""
    found = []
    for part in clip.parts:
        before, after = _value(clip.before, part, _), _value(clip.after, part, _)
        if part is Part.DESCRIPTION:
            before, after = _changed_lines(before, after)
        found.append((_(_PARTS[part]), before or _("(none)"), after or _("(none)")))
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
    what = ", ".join(_(_ASKED[name]) for name in edit.asked)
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


def _value(content: Content, part: Part, _: Translator) -> str:
    metadata = content.metadata
    match part:
        case Part.TAGS:
            return ", ".join(metadata.tags)
        case Part.CATEGORY:
            return _(CATEGORIES.get(metadata.category_id, metadata.category_id))
        case Part.VISIBILITY if metadata.publish_at:
            return _("Private until {time}, then public", time=_.time(metadata.publish_at))
        case Part.VISIBILITY:
            return _.visibility(metadata.privacy)
        case Part.PLAYLISTS:
            return ", ".join(map(str, content.playlists))
    return metadata.title if part is Part.TITLE else metadata.description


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
