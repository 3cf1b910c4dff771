"""Reads what a folder, or one clip's entry, says about YouTube."""

from typing import Any

from clipferry.domain.clips.fields import CLIP_FIELDS
from clipferry.domain.clips.product import NOTHING_SAID, Options, Playlist
from clipferry.intake import fields
from clipferry.intake.section import Section


def read_options(section: Section) -> Options:
    if not section.members:
        return NOTHING_SAID
    said: dict[str, Any] = {
        name: value
        for name, kind in fields.OF_CLIP.items()
        if (value := section.read(kind, *CLIP_FIELDS[name].config_keys)) not in (None, "", ())
    }
    return Options(
        **said,
        channel=section.read(fields.LINE, "channel"),
        language=section.read(fields.LANGUAGE, "language"),
        playlist=read_playlist(section),
        first_comment=section.read(fields.TEXT, "first_comment") or None,
        kind=section.read(fields.KIND, "kind", "platform_type"),
    ).over(read_declarations(section))


def read_declarations(section: Section) -> Options:
    if not section.members:
        return NOTHING_SAID
    return Options(
        made_for_kids=section.read(fields.BOOLEAN, "made_for_kids"),
        notify_subscribers=section.read(fields.BOOLEAN, "notify_subscribers"),
        embeddable=section.read(fields.BOOLEAN, "embeddable"),
        paid_promotion=section.read(fields.BOOLEAN, "paid_promotion"),
        synthetic_media=section.read(fields.BOOLEAN, "synthetic_media"),
    )


def read_playlist(section: Section) -> Playlist | None:
    """A name or an id, or the older layouts' object that holds both."""
    key, value = section.get("playlist")
    if not isinstance(value, dict):
        return section.parse(fields.PLAYLIST, key, value)
    details = section.nested(key, value)
    named = details.read(fields.PLAYLIST, "playlist_name", "name") or Playlist()
    playlist = Playlist(
        name=named.name,
        id=details.read(fields.LINE, "playlist_id", "id") or named.id,
        create_if_missing=details.read(fields.BOOLEAN, "create_if_not_exists") is not False,
    )
    return playlist if playlist.name or playlist.id else None
