"""Where a line of Thai may break. Thai has no spaces between words, and Qt on Windows cannot find them."""

import re

BREAK = "\u200b"
TWO_WORDS = "ช่องทดลอง"
"""A line breaker that knows Thai finds a boundary inside this."""

_LONG_THAI = re.compile("[\u0e01-\u0e5b]{20,}")
# A syllable starts at a leading vowel, and ends at ะ or ำ unless a silent letter follows.
_SYLLABLE_EDGE = re.compile("(?<=.)(?=[เแโใไ])|(?<=[ะำ])(?=[ก-ฮ](?!์))")


def with_thai_breaks(text: str) -> str:
    return _LONG_THAI.sub(lambda run: _SYLLABLE_EDGE.sub(BREAK, run[0]), text)
