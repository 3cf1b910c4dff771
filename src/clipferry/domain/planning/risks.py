"""Warns of what gets channels struck."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo

from clipferry.domain.clips.clip import Clip
from clipferry.domain.clips.metadata import Metadata, Privacy
from clipferry.domain.problems import Problem, plans
from clipferry.domain.text.phrases import Phrases, comparable

PUBLIC_CLIPS_A_DAY = 15
"""On one channel. YouTube states no figure, so this is only a cautious one."""
CLIPS_SHARING_A_DESCRIPTION = 10
"""The clips of one product describe the same thing, so a few of them may say the same."""
_WORDS_NAMED = 5


class PostedClip(NamedTuple):
    """A clip of an earlier batch that is on its channel, or on its way there."""

    channel_id: str
    fingerprint: str
    product_key: str
    title: str
    description: str
    public_at: datetime | None


class _Shared(Enum):
    TITLE = auto()
    DESCRIPTION = auto()
    PUBLIC_DAY = auto()


_Group = tuple[_Shared, str, int]
"""What some clips share, their channel, and its hash: the text itself would take much memory."""


class _Member(NamedTuple):
    position: int
    """In the plan. Below zero for a clip of an earlier batch."""
    fingerprint: str
    product_key: str


def _unwarned(shared: _Shared, members: Sequence[_Member]) -> set[int]:
    """The positions of the first few, which are not yet too many."""
    positions: set[int] = set()
    clips, products = set(), set()
    for member in members:
        clips.add(member.fingerprint)
        products.add(member.product_key)
        if shared is _Shared.TITLE:
            is_too_many = len(clips) > 1
        elif shared is _Shared.DESCRIPTION:
            is_too_many = len(products) > 1 or len(clips) > CLIPS_SHARING_A_DESCRIPTION
        else:
            is_too_many = len(positions) >= PUBLIC_CLIPS_A_DAY
        if is_too_many:
            break
        positions.add(member.position)
    return positions


class Risks:
    """Each clip is compared with those before it, so the first of several alike has no warning."""

    def __init__(
        self,
        posted: Sequence[PostedClip],
        sent: Iterable[tuple[str, str]],
        channel_titles: Mapping[str, str],
        medical_words: Iterable[str],
        zone: ZoneInfo,
        now: datetime,
    ) -> None:
        """`sent` is the channel and fingerprint of each earlier copy of the clips to come."""
        self._channel_titles = channel_titles
        self._medical = Phrases(medical_words)
        self._zone = zone
        self._now = now
        # Thousands of clips may have these, and share them in memory.
        self._repeated_title = plans.REPEATED_TITLE()
        self._repeated_description = plans.REPEATED_DESCRIPTION()
        self._flood = plans.PUBLIC_FLOOD(limit=PUBLIC_CLIPS_A_DAY)
        self._members: dict[_Group, list[_Member]] = defaultdict(list)
        """In the order of their positions."""
        self._seen: dict[tuple[Path, str], tuple[int, list[_Group]]] = {}
        """By file and channel, each planned clip's position and groups."""
        self._paths: list[Path] = []
        self._affected: set[int] = set()
        self._channels: dict[str, dict[str, int]] = defaultdict(dict)
        """By fingerprint, then channel: the position at which it goes there."""
        for channel_id, fingerprint in sent:
            self._channels[fingerprint][channel_id] = -1
        for position, each in enumerate(posted, -len(posted)):
            texts = comparable(each.title), comparable(each.description)
            for group in self._groups(each.channel_id, *texts, each.public_at):
                self._members[group].append(_Member(position, each.fingerprint, each.product_key))

    def of(
        self, clip: Clip, channel_id: str, product_key: str, metadata: Metadata, comment: str
    ) -> list[Problem]:
        """For a clip that will be uploaded. It counts against those that follow.

        One that is asked about again keeps its place, and counts only as it is now.
        """
        title, description = comparable(metadata.title), comparable(metadata.description)
        at_once = self._now if metadata.privacy is Privacy.PUBLIC else None
        groups = self._groups(channel_id, title, description, metadata.publish_at or at_once)
        position = self._join(groups, clip, channel_id, product_key)
        too_many = {group[0] for group in groups if position not in _unwarned(group[0], self._members[group])}
        problems = []
        if _Shared.TITLE in too_many:
            problems.append(self._repeated_title)
        if _Shared.DESCRIPTION in too_many:
            problems.append(self._repeated_description)
        if other := self._other_channel(channel_id, clip.fingerprint, position):
            problems.append(plans.ON_TWO_CHANNELS(file=clip.path.name, channel=other))
        rest = comparable(", ".join((*metadata.tags, comment)))
        if claims := self._medical.found_in(f"{title}\n{description}\n{rest}"):
            problems.append(plans.MEDICAL_CLAIM(words=", ".join(claims[:_WORDS_NAMED])))
        if _Shared.PUBLIC_DAY in too_many:
            problems.append(self._flood)
        return problems

    def take_affected(self) -> set[Path]:
        """The files whose warnings may have changed since the last call, because another was edited."""
        affected, self._affected = self._affected, set()
        return {self._paths[position] for position in affected if position >= 0}

    def _groups(
        self, channel_id: str, title: str, description: str, public_at: datetime | None
    ) -> list[_Group]:
        groups = [(_Shared.TITLE, channel_id, hash(title))]
        if description:
            groups.append((_Shared.DESCRIPTION, channel_id, hash(description)))
        if public_at:
            groups.append((_Shared.PUBLIC_DAY, channel_id, public_at.astimezone(self._zone).toordinal()))
        return groups

    def _join(self, groups: list[_Group], clip: Clip, channel_id: str, product_key: str) -> int:
        """Puts the clip in these groups and no others, and returns its position."""
        position, before = self._seen.get((clip.path, channel_id), (len(self._paths), None))
        self._seen[clip.path, channel_id] = position, groups
        member = _Member(position, clip.fingerprint, product_key)
        if before is None:
            self._paths.append(clip.path)
            for group in groups:
                self._members[group].append(member)
            return position
        for group in set(before) ^ set(groups):
            members = self._members[group]
            unwarned = _unwarned(group[0], members)
            if group in groups:
                insort(members, member)
            else:
                del members[bisect_left(members, member)]
            self._affected |= unwarned ^ _unwarned(group[0], members)
        return position

    def _other_channel(self, channel_id: str, fingerprint: str, position: int) -> str | None:
        if not channel_id:
            return None
        channels = self._channels[fingerprint]
        channels.setdefault(channel_id, position)
        other = min(
            (each for each, at in channels.items() if each != channel_id and at < position), default=None
        )
        return other and self._channel_titles.get(other, other)
