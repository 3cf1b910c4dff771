"""Thai has no spaces between words. Where Qt cannot find the words, long runs get places to break."""

import re
from functools import cache

from PySide6.QtCore import QTextBoundaryFinder

_BREAK = "\u200b"
_LONG_THAI = re.compile("[\u0e01-\u0e5b]{20,}")
# A syllable surely starts at a leading vowel, and surely ends at ะ or ำ unless a silent letter follows.
_SYLLABLE_EDGE = re.compile("(?<=.)(?=[เแโใไ])|(?<=[ะำ])(?=[ก-ฮ](?!์))")
_LONG_OTHER = re.compile(r"[!-~]{24}(?=[!-~])")


def with_thai_breaks(text: str) -> str:
    return _LONG_THAI.sub(lambda run: _SYLLABLE_EDGE.sub(_BREAK, run[0]), text)


def breakable(text: str) -> str:
    """Also lets a long path or link wrap, so that it cannot widen its pane."""
    text = _LONG_OTHER.sub(lambda run: run[0] + _BREAK, text)
    return text if _qt_finds_thai_words() else with_thai_breaks(text)


@cache
def _qt_finds_thai_words() -> bool:
    two_words = "ช่องทดลอง"
    finder = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Line, two_words)
    return finder.toNextBoundary() < len(two_words)
