"""Which channel a clip goes to, and what that channel will make of it."""

from collections.abc import Sequence

from clipferry.domain.channel import Channel
from clipferry.domain.clips.clip import UNVERIFIED_MAX_DURATION_S, Clip, Kind
from clipferry.domain.problems import Problem, plans


def channel_for(
    clip: Clip, wanted: str | None, connected: Sequence[Channel], is_needed: bool, problems: list[Problem]
) -> str | None:
    """A channel is never guessed."""
    if not connected:
        if is_needed:
            problems.append(plans.NO_CHANNEL())
        return wanted
    matches = [channel for channel in connected if wanted in (None, channel.id, channel.title)]
    if len(matches) != 1:
        problems.append(
            plans.CHANNEL_NOT_CHOSEN() if matches else plans.UNKNOWN_CHANNEL(channel=wanted or "")
        )
        return None
    channel = matches[0]
    if clip.facts and clip.facts.duration_s > UNVERIFIED_MAX_DURATION_S and not channel.allows_long_videos:
        problems.append(plans.CHANNEL_NOT_VERIFIED(file=clip.path.name, channel=channel.title))
    return channel.id


def kind_of(clip: Clip, stated: Kind | None, problems: list[Problem]) -> Kind:
    if clip.facts and stated and stated is not clip.facts.kind:
        disagreement = plans.NOT_A_SHORT if stated is Kind.SHORT else plans.IS_A_SHORT
        problems.append(disagreement(file=clip.path.name))
    return stated or (clip.facts.kind if clip.facts else Kind.VIDEO)
