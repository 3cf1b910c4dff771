"""Looks for the seller's listed words in text. Thai has no spaces, so only other words must stand alone."""

import re
from collections.abc import Iterable
from functools import lru_cache

_URL = re.compile(r"https?://\S+")


@lru_cache(maxsize=8)
def comparable(text: str) -> str:
    """Without links, letter case or spacing, and with one spelling of ำ."""
    text = _URL.sub("", text).replace("\u200b", "").replace("\u0e4d\u0e32", "\u0e33")
    return " ".join(text.lower().split())


class Phrases:
    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = [(key, phrase) for phrase in dict.fromkeys(phrases) if (key := comparable(phrase))]

    def found_in(self, text: str) -> list[str]:
        """Takes `comparable` text, and returns the phrases as they were listed."""
        return [phrase for key, phrase in self._phrases if key in text and _stands_alone(key, text)]


def _stands_alone(key: str, text: str) -> bool:
    before = "(?<![a-z])" if key[0].isascii() else ""
    after = "(?!(?!s\\b)[a-z])" if key[-1].isascii() else ""
    return re.search(before + re.escape(key) + after, text) is not None
