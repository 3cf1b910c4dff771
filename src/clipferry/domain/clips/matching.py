"""Which of a channel's videos are which clips, when another tool has uploaded them."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from datetime import datetime
from enum import StrEnum
from itertools import count
from typing import NamedTuple

from clipferry.domain.clips.clip import Clip
from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.clips.product import Product, Skipped
from clipferry.domain.text import links
from clipferry.domain.value import Value

_SAME_LENGTH_S = 1.5
"""YouTube gives whole seconds, of its own encoding."""
_NAME_START = 40
"""A long name is cut short in a title."""
_URL = re.compile(r"https?://[^\s<>\"\[\]]+")
_EPISODE = re.compile(r"(?:ตอนที่|ตอน|คลิปที่|พาร์ท|#|(?<![a-z])(?:episode|ep|part))[ .:]*(\d{1,3})(?!\d|[.:]\d)")
_ELSEWHERE = "elsewhere:"


class Evidence(StrEnum):
    LINK = "link"
    NAME = "name"
    FILE_NAME = "file_name"
    DURATION = "duration"
    NUMBER = "number"
    ONLY_ONE = "only_one"


_WEIGHTS = {Evidence.FILE_NAME: 4, Evidence.LINK: 3, Evidence.NAME: 2, Evidence.DURATION: 2}
_OF_PRODUCT = {Evidence.LINK, Evidence.NAME}


class ChannelVideo(Value):
    """A video on the channel."""

    id: str
    title: str
    description: str = ""
    duration_s: float | None = None
    published_at: datetime | None = None
    privacy: Privacy = Privacy.PRIVATE
    publish_at: datetime | None = None


class Candidate(NamedTuple):
    """A clip that is not known to be on the channel."""

    clip: Clip
    product: Product
    number: int


class Match(Value):
    clip: Clip
    product_key: str
    product_name: str
    video: ChannelVideo
    evidence: tuple[Evidence, ...]
    is_sure: bool
    number: int
    """Its place among the product's clips."""
    episode: int | None
    """The number in the published title."""
    last_episode: int
    """The highest in any title of this product, whether or not that clip is still on disk."""


class MatchResult(NamedTuple):
    channel_id: str
    matches: Sequence[Match]
    videos: int
    units: int
    skipped: Sequence[Skipped]


class _Pair(NamedTuple):
    candidate: Candidate
    video: ChannelVideo
    evidence: frozenset[Evidence]

    @property
    def sides(self) -> tuple[str, str]:
        return self.candidate.clip.fingerprint, self.video.id

    @property
    def weight(self) -> int:
        return sum(_WEIGHTS.get(each, 1) for each in self.evidence)

    @property
    def convinces(self) -> bool:
        of_product, of_clip = self.evidence & _OF_PRODUCT, self.evidence - _OF_PRODUCT
        strong = of_clip & {Evidence.FILE_NAME, Evidence.DURATION}
        return len(strong) + bool(of_product) >= 2 or (len(of_product) == 2 and bool(of_clip))


def find_matches(
    candidates: Sequence[Candidate], products: Iterable[Product], videos: Sequence[ChannelVideo]
) -> list[Match]:
    """In the candidates' order, with no video twice. `products` includes those with no candidate."""
    by_key = {product.key: product for product in products}
    owners = _owners(by_key, videos)
    last: dict[str, int] = defaultdict(int)
    for video in videos:
        for key in owners[video.id]:
            last[key] = max(last[key], episode_in(video.title, by_key[key].name) or 0)
    chosen = {pair.sides[0]: (pair, sure) for pair, sure in _choose(list(_pairs(candidates, videos, owners)))}
    found = (chosen[each.clip.fingerprint] for each in candidates if each.clip.fingerprint in chosen)
    return [
        Match(
            clip=clip,
            product_key=product.key,
            product_name=product.name,
            video=video,
            evidence=tuple(each for each in Evidence if each in evidence),
            is_sure=is_sure,
            number=number,
            episode=episode_in(video.title, product.name),
            last_episode=last[product.key],
        )
        for ((clip, product, number), video, evidence), is_sure in found
    ]


def episode_in(title: str, product_name: str) -> int | None:
    found = _EPISODE.search(_plain(title).replace(_plain(product_name), " "))
    return (int(found[1]) or None) if found else None


def renumber(given: Mapping[str, int], matches: Sequence[Match]) -> dict[str, int]:
    """One product's numbers by fingerprint, once these are marked.

    A new clip takes the lowest free number, so each one that the other tool has used gets a holder.
    """
    marked = {match.clip.fingerprint for match in matches}
    holders = {n: held for held, n in given.items() if held not in marked and not held.startswith(_ELSEWHERE)}
    for match in sorted(matches, key=lambda match: match.episode is None):
        wishes = (match.episode, match.number)
        number = next((n for n in wishes if n and n not in holders), None)
        holders[number or next(n for n in count(1) if n not in holders)] = match.clip.fingerprint
    used = [n for held, n in given.items() if held.startswith(_ELSEWHERE)]
    used += (max(match.last_episode, match.episode or 0) for match in matches)
    for number in range(1, max(used, default=0) + 1):
        holders.setdefault(number, f"{_ELSEWHERE}{number}")
    return {held: number for number, held in holders.items()}


def _owners(
    products: Mapping[str, Product], videos: Sequence[ChannelVideo]
) -> dict[str, dict[str, set[Evidence]]]:
    """By video, then product key: what says that the video is about that product."""
    linked: dict[object, set[str]] = defaultdict(set)
    for key, product in products.items():
        for link in product.links:
            linked[_destination(link.url)].add(key)
    names = {key: _plain(product.name) for key, product in products.items()}
    starts = [(key, name[:_NAME_START]) for key, name in names.items()]
    owners: dict[str, dict[str, set[Evidence]]] = {}
    for video in videos:
        found = owners[video.id] = defaultdict(set)
        for url in _URL.findall(video.description):
            # A link that several products share, such as the shop's, tells nothing.
            if len(keys := linked.get(_destination(url), set())) == 1:
                found[min(keys)].add(Evidence.LINK)
        title = _plain(video.title)
        named = {
            key: names[key] if names[key] in title else start
            for key, start in starts
            if start in title and (len(start) == _NAME_START or _stands_in(title, start))
        }
        for key, name in named.items():
            if not any(name != longer and name in longer for longer in named.values()):
                found[key].add(Evidence.NAME)
    return owners


def _pairs(
    candidates: Sequence[Candidate],
    videos: Sequence[ChannelVideo],
    owners: Mapping[str, Mapping[str, Set[Evidence]]],
) -> Iterator[_Pair]:
    by_product: dict[str, list[Candidate]] = defaultdict(list)
    by_file: dict[str, list[Candidate]] = defaultdict(list)
    for each in candidates:
        by_product[each.product.key].append(each)
        for name in {_as_title(each.clip.path.stem), _as_title(each.clip.path.name)}:
            by_file[name].append(each)
    videos_of = Counter(key for video in videos for key in owners[video.id])
    for video in videos:
        about, namesakes = owners[video.id], by_file.get(_as_title(video.title), [])
        for each in [each for key in about for each in by_product[key]] if about else namesakes:
            key, facts = each.product.key, each.clip.facts
            gap = abs(video.duration_s - facts.duration_s) if video.duration_s and facts else None
            if gap is not None and gap > _SAME_LENGTH_S:
                continue
            signs = {
                Evidence.FILE_NAME: not about or each in namesakes,
                Evidence.DURATION: gap is not None,
                Evidence.NUMBER: episode_in(video.title, each.product.name) == each.number,
                Evidence.ONLY_ONE: key in about and videos_of[key] == len(by_product[key]) == 1,
            }
            shown = {sign for sign, is_shown in signs.items() if is_shown}
            yield _Pair(each, video, frozenset({*about.get(key, ()), *shown}))


def _choose(pairs: list[_Pair]) -> Iterator[tuple[_Pair, bool]]:
    """The weightiest first. A pair is sure only if its clip and its video have no other as good."""
    taken: set[str] = set()
    for weight in sorted({pair.weight for pair in pairs}, reverse=True):
        level = [pair for pair in pairs if pair.weight == weight and taken.isdisjoint(pair.sides)]
        claims = Counter(side for pair in level for side in pair.sides)
        for pair in level:
            if taken.isdisjoint(pair.sides):
                taken.update(pair.sides)
                yield pair, pair.convinces and all(claims[side] == 1 for side in pair.sides)


def _destination(url: str) -> object:
    url = url.rstrip(".,;:!?)/")
    try:
        return links.product_ids(url) or url.partition("://")[2]
    except ValueError:
        return url


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).casefold().split())


def _as_title(name: str) -> str:
    """YouTube Studio makes a title from a file's name by turning its punctuation into spaces."""
    return _plain(re.sub(r"[-_.()\[\]]", " ", name))


def _stands_in(title: str, name: str) -> bool:
    """So that “Fan 1” is not found in “Fan 12”. Thai has no such edges between its words."""
    return re.search(rf"(?<![a-z\d]){re.escape(name)}(?![a-z\d])", title) is not None
