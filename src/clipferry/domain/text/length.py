"""Measuring and shortening text without breaking a Thai syllable or an emoji."""

import re
from collections.abc import Callable

import regex

Measure = Callable[[str], int]

ELLIPSIS = "…"
_GRAPHEME = regex.compile(r"\X")
# Written before their consonant, so they mean nothing at the end of a cut.
_LEADING_VOWELS = "เแโใไ"
_HIDDEN = re.compile(
    r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff"  # Controls, and halves of emoji.
    r"\u00ad\u200b\u2060-\u2064\ufeff"  # Hints of where a line may break.
    r"\u202a-\u202e\u2066-\u206f"  # Overrides of the direction, which can disguise a link.
    r"\ufdd0-\ufdef\ufff9-\ufffc\ufffe\uffff]"  # Placeholders, such as that of a pasted picture.
)


def without_hidden(text: str) -> str:
    """Drops what pasting brings along unseen. Joiners, variation selectors and a flag's tags stay."""
    return _HIDDEN.sub("", text)


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def utf8_length(text: str) -> int:
    return len(text.encode("utf-8", "surrogatepass"))


def shorten(text: str, limit: int, measure: Measure = utf16_length) -> str:
    """Returns `text`, or as many whole graphemes of it as fit with an ellipsis."""
    if measure(text) <= limit:
        return text
    room = limit - measure(ELLIPSIS)
    end = 0
    for grapheme in _GRAPHEME.finditer(text):
        room -= measure(grapheme[0])
        if room < 0:
            break
        end = grapheme.end()
    kept = text[:end].rstrip(_LEADING_VOWELS).rstrip()
    return kept + ELLIPSIS if kept else ""
