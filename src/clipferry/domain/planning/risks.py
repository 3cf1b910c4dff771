"""Warns of what gets channels struck."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from datetime import date, datetime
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


class Risks:
    """Each clip is compared with those before it, so the first of several alike has no warning."""

    def __init__(
        self,
        posted: Iterable[PostedClip],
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
        self._titles: dict[tuple[str, str], set[str]] = defaultdict(set)
        """The fingerprints that have a title, by channel and title."""
        self._descriptions: dict[tuple[str, str], dict[str, set[str]]] = defaultdict(dict)
        """By channel and description, then product."""
        self._public: Counter[tuple[str, date]] = Counter()
        self._channels: dict[str, set[str]] = defaultdict(set)
        for channel_id, fingerprint in sent:
            self._channels[fingerprint].add(channel_id)
        for each in posted:
            self._repeats_title(each.channel_id, each.fingerprint, comparable(each.title))
            self._repeats_description(
                each.channel_id, each.fingerprint, each.product_key, comparable(each.description)
            )
            self._floods(each.channel_id, each.public_at)

    def of(
        self, clip: Clip, channel_id: str, product_key: str, metadata: Metadata, comment: str
    ) -> list[Problem]:
        """For a clip that will be uploaded. It counts against those that follow."""
        problems = []
        title, description = comparable(metadata.title), comparable(metadata.description)
        if self._repeats_title(channel_id, clip.fingerprint, title):
            problems.append(self._repeated_title)
        if self._repeats_description(channel_id, clip.fingerprint, product_key, description):
            problems.append(self._repeated_description)
        if other := self._other_channel(channel_id, clip.fingerprint):
            problems.append(plans.ON_TWO_CHANNELS(file=clip.path.name, channel=other))
        rest = comparable(", ".join((*metadata.tags, comment)))
        if claims := self._medical.found_in(f"{title}\n{description}\n{rest}"):
            problems.append(plans.MEDICAL_CLAIM(words=", ".join(claims[:_WORDS_NAMED])))
        at_once = self._now if metadata.privacy is Privacy.PUBLIC else None
        if self._floods(channel_id, metadata.publish_at or at_once):
            problems.append(self._flood)
        return problems

    def _repeats_title(self, channel_id: str, fingerprint: str, title: str) -> bool:
        clips = self._titles[channel_id, title]
        clips.add(fingerprint)
        return len(clips) > 1

    def _repeats_description(self, channel_id: str, fingerprint: str, product_key: str, text: str) -> bool:
        if not text:
            return False
        products = self._descriptions[channel_id, text]
        clips = products.setdefault(product_key, set())
        clips.add(fingerprint)
        return len(products) > 1 or len(clips) > CLIPS_SHARING_A_DESCRIPTION

    def _other_channel(self, channel_id: str, fingerprint: str) -> str | None:
        if not channel_id:
            return None
        channels = self._channels[fingerprint]
        channels.add(channel_id)
        other = min(channels - {channel_id}, default=None)
        return other and self._channel_titles.get(other, other)

    def _floods(self, channel_id: str, public_at: datetime | None) -> bool:
        if public_at is None:
            return False
        day = channel_id, public_at.astimezone(self._zone).date()
        self._public[day] += 1
        return self._public[day] > PUBLIC_CLIPS_A_DAY
