"""Which channel a clip goes to, and what that channel will make of it."""

from collections.abc import Sequence

from clipferry.domain.channel import Channel, channel_problem, find_channel
from clipferry.domain.clips.clip import UNVERIFIED_MAX_DURATION_S, Clip, Kind
from clipferry.domain.problems import Problem, plans


def channel_for(
    clip: Clip, wanted: str | None, connected: Sequence[Channel], is_needed: bool, problems: list[Problem]
) -> str | None:
    """The id of the clip's channel. Adds to `problems` if there is none, or it cannot take the clip."""
    if not connected and not is_needed:
        return wanted
    if not (channel := find_channel(connected, wanted)):
        problems.append(channel_problem(connected, wanted))
        return None if connected else wanted
    if clip.facts and clip.facts.duration_s > UNVERIFIED_MAX_DURATION_S and not channel.allows_long_videos:
        problems.append(plans.CHANNEL_NOT_VERIFIED(file=clip.path.name, channel=channel.title))
    return channel.id


def kind_of(clip: Clip, stated: Kind | None, problems: list[Problem]) -> Kind:
    if clip.facts and stated and stated is not clip.facts.kind:
        disagreement = plans.NOT_A_SHORT if stated is Kind.SHORT else plans.IS_A_SHORT
        problems.append(disagreement(file=clip.path.name))
    return stated or (clip.facts.kind if clip.facts else Kind.VIDEO)
