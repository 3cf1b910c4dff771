"""Posting the same clip to further channels."""

from collections.abc import Iterable, Sequence

from clipferry.domain.channel import Channel, find_channel
from clipferry.domain.clips.product import Options
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.text.templates import as_template


def distinct_channels(wanted: Iterable[str], connected: Sequence[Channel]) -> list[str]:
    """Their ids, each once. One that is not connected stays as it was named, for the plan to refuse."""
    found = ((find_channel(connected, name), name) for name in wanted)
    return list(dict.fromkeys(channel.id if channel else name for channel, name in found))


def options_for_copy(first: PlannedClip, options: Options, on_screen: Options, channel: str) -> Options:
    """What the seller chose holds there too. The template, affiliate id and defaults are that channel's."""
    changes: dict[str, object] = {"channel": channel}
    if on_screen.description is not None:
        # Typed text spells out the first channel's link, which may pay another affiliate.
        changes["description"] = first.recipe.with_variables().description
    if options.playlist and options.playlist.name:
        changes["playlist"] = options.playlist.model_copy(update={"id": None})
    if first.is_repeat and (earlier := first.earlier):
        if earlier.metadata and on_screen.title is None and not on_screen.template:
            changes["title"] = as_template(earlier.metadata.title)
        if (thumbnail := earlier.thumbnail) and not on_screen.thumbnail:
            picture = thumbnail.picture and first.clip.path.parent / thumbnail.picture
            changes["thumbnail"] = thumbnail.model_copy(update={"picture": picture})
    return options.model_copy(update=changes)
