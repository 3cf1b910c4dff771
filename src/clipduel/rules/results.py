"""A duel's winner, the Elo change and the split of its revenue."""

from fractions import Fraction
from typing import NamedTuple

_SCORES = {"creator": 1.0, "draw": 0.5, "opponent": 0.0}


class Shares(NamedTuple):
    platform: int
    creator: int
    opponent: int


def average(total: int, count: int) -> Fraction:
    """Exact, so that equal averages are equal. Unrated is nought."""
    return Fraction(total, count or 1)


def result(creator: Fraction, opponent: Fraction) -> str:
    if creator == opponent:
        return "draw"
    return "creator" if creator > opponent else "opponent"


def elo_change(creator: int, opponent: int, outcome: str, k: int) -> int:
    """What the creator gains and the opponent loses."""
    expected = 1 / (1 + 10 ** min((opponent - creator) / 400, 100))
    return round(k * (_SCORES[outcome] - expected))


def share_out(cents: int, creator: Fraction, opponent: Fraction, platform_percent: int) -> Shares:
    """The platform's part is rounded down. An odd cent between equals is the creator's."""
    platform = cents * platform_percent // 100
    pool = cents - platform
    part = creator / (creator + opponent) if creator + opponent else Fraction(1, 2)
    first = int(pool * part + Fraction(1, 2))
    return Shares(platform, first, pool - first)
