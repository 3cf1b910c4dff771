"""Between a clip's metadata and the form that edits it, for Upload and Queue alike."""

import re
from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from clipferry.domain.clips import metadata as limits
from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.fields import CLIP_FIELDS, PLAIN_FIELDS, Control
from clipferry.domain.clips.metadata import Metadata, Privacy, Visibility
from clipferry.domain.clips.thumbnail import ThumbnailStyle
from clipferry.domain.text.length import utf8_length, utf16_length
from clipferry.domain.text.templates import as_template
from clipferry.gui.common.display_values import SCHEDULED, Badge, ClipDraft, Option, Tone, Translates
from clipferry.i18n.translator import Translator

DROPDOWNS = tuple(field.name for field in PLAIN_FIELDS if field.control is Control.DROPDOWN)
_VISIBILITY_TONES = {Visibility.PUBLIC: Tone.GOOD, Visibility.SCHEDULED: Tone.INFO}


def draft_of(metadata: Metadata, kind: Kind, words: Translator, now: datetime) -> ClipDraft:
    at = metadata.publish_at
    return ClipDraft(
        title=as_template(metadata.title),
        description=as_template(metadata.description),
        tags=", ".join(metadata.tags),
        visibility=metadata.visibility.value,
        publish_at=at.astimezone(words.zone).replace(tzinfo=None) if at else tomorrow(words, now),
        kind=kind.value,
        plain={field.name: getattr(metadata, field.name) for field in PLAIN_FIELDS},
    )


def with_typed(draft: ClipDraft, typed: Mapping[str, Any]) -> ClipDraft:
    own = {name: typed[name] for name in ClipDraft._fields if name in typed}
    return draft._replace(**own, plain={name: typed.get(name, value) for name, value in draft.plain.items()})


def tomorrow(words: Translator, now: datetime) -> datetime:
    """This hour tomorrow, on the user's wall clock."""
    this_hour = now.astimezone(words.zone).replace(minute=0, second=0, microsecond=0, tzinfo=None)
    return this_hour + timedelta(days=1)


def changes(typed: Mapping[str, Any], words: Translator) -> dict[str, Any]:
    """What the user changed in a form, under the names that `Options` and `EditTask` share."""
    changed = {name: value for name, value in typed.items() if name not in ("visibility", "publish_at")}
    if "tags" in typed:
        changed["tags"] = split_tags(typed["tags"])
    if typed.get("visibility", SCHEDULED) != SCHEDULED:
        changed["privacy"] = Privacy(typed["visibility"])
    elif "publish_at" in typed:
        changed["publish_at"] = typed["publish_at"].replace(tzinfo=words.zone)
    return changed


def split_tags(text: str) -> tuple[str, ...]:
    return tuple(filter(None, (tag.strip() for tag in re.split("[,，\n]", text))))


def count(field: str, text: str) -> Badge:
    plain = text.replace("{{", "{").replace("}}", "}")
    if field == "title":
        used, limit = utf16_length(plain), limits.TITLE_LIMIT
    elif field == "description":
        used, limit = utf8_length(plain), limits.DESCRIPTION_LIMIT_BYTES
    else:
        used, limit = limits.tags_length(split_tags(text)), limits.TAGS_LIMIT
    if used > limit:
        return Badge(f"{used:,} / {limit:,} (+{used - limit:,})", Tone.ERROR)
    return Badge(f"{used:,} / {limit:,}")


def label(field: str, _: Translates) -> str:
    return _(CLIP_FIELDS[field].label)


def choices(field: str, _: Translates) -> tuple[Option, ...]:
    return tuple(Option(value, _(choice.label)) for value, choice in CLIP_FIELDS[field].choices.items())


def privacies(words: Translator) -> tuple[Option, ...]:
    return tuple(Option(privacy.value, words.visibility(privacy)) for privacy in Privacy)


def visibilities(words: Translator) -> tuple[Option, ...]:
    return tuple(Option(seen.value, words.visibility(seen)) for seen in Visibility)


def styles(_: Translator) -> tuple[Option, ...]:
    return (
        Option(ThumbnailStyle.PLAIN.value, _("Picture only")),
        Option(ThumbnailStyle.BANNER.value, _("Banner")),
        Option(ThumbnailStyle.PRICE_TAG.value, _("Price tag")),
        Option(ThumbnailStyle.SPLIT.value, _("Side by side")),
    )


def kind_name(kind: Kind, _: Translator) -> str:
    return _("Short") if kind is Kind.SHORT else _("Video")


def visibility_badge(metadata: Metadata, _: Translator) -> Badge:
    tone = _VISIBILITY_TONES.get(metadata.visibility, Tone.PLAIN)
    if metadata.publish_at:
        return Badge(_("Private until {time}, then public", time=_.time(metadata.publish_at)), tone)
    return Badge(_.visibility(metadata.visibility), tone)
