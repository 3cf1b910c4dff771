"""Ranks the feed by ten weighted factors, each from 0 to 1. The eleventh, no repeats, is in the query."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from clipduel.rules.search_terms import trigrams
from clipduel.rules.settings import Settings

_MANY_VIEWS = 10_000
_FEW_REACTIONS = 5
"""Added to the count, so that one like does not outweigh ninety of a hundred."""


class FeedCandidate(NamedTuple):
    """The columns of a duel that ranking reads."""

    id: int
    language: str
    country: str
    category: str
    subcategory: str
    search_text: str
    creator_id: int
    opponent_id: int | None
    at: float
    views: int
    likes: int
    dislikes: int
    star_total: int
    star_count: int


@dataclass(frozen=True)
class ViewerPreferences:
    """What a viewer's history says of them. A new viewer's is empty, which leaves the recent and popular."""

    language: str = ""
    country: str = ""
    followed: frozenset[int] = frozenset()
    categories: Mapping[str, float] = field(default_factory=dict)
    keywords: Mapping[str, float] = field(default_factory=dict)
    watched_people: frozenset[int | None] = frozenset()
    watched_subcategories: frozenset[str] = frozenset()
    watched_fragments: frozenset[str] = frozenset()


def scaled_to_largest(counts: Mapping[str, int]) -> dict[str, float]:
    return {name: count / max(counts.values()) for name, count in counts.items()}


def title_trigrams(search_text: str) -> frozenset[str]:
    """The trigrams of a search text's start, which is the title."""
    return trigrams(search_text[:60])


def factors(
    duel: FeedCandidate, taste: ViewerPreferences, now: float, settings: Settings
) -> dict[str, float]:
    return {
        "language": duel.language == taste.language,
        "country": bool(duel.country) and duel.country == taste.country,
        "recency": 0.5 ** (max(now - duel.at, 0) / settings.recency_half_life_seconds),
        "follows": duel.creator_id in taste.followed or duel.opponent_id in taste.followed,
        "views": min(math.log1p(duel.views) / math.log1p(_MANY_VIEWS), 1),
        "rating": duel.star_total / (duel.star_count or 1) / settings.most_stars,
        "categories": taste.categories.get(duel.category, 0),
        "likes": duel.likes / (duel.likes + duel.dislikes + _FEW_REACTIONS),
        "searches": min(
            sum(weight for word, weight in taste.keywords.items() if word in duel.search_text), 1
        ),
        "likeness": _likeness(duel, taste),
    }


def ranked(
    duels: Iterable[FeedCandidate], taste: ViewerPreferences, now: float, settings: Settings
) -> list[int]:
    weights = {name.removeprefix("weight_"): value for name, value in settings if name.startswith("weight_")}

    def score(duel: FeedCandidate) -> tuple[float, int]:
        return sum(
            weights[name] * value for name, value in factors(duel, taste, now, settings).items()
        ), duel.id

    return [duel.id for duel in sorted(duels, key=score, reverse=True)]


def _likeness(duel: FeedCandidate, taste: ViewerPreferences) -> float:
    if not taste.watched_people:
        return 0
    own = title_trigrams(duel.search_text)
    same_words = len(own & taste.watched_fragments) / (len(own) or 1)
    same_people = duel.creator_id in taste.watched_people or duel.opponent_id in taste.watched_people
    return (same_words + same_people + (duel.subcategory in taste.watched_subcategories)) / 3
