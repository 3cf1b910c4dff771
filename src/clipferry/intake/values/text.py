"""Text, made safe to store and fit to compare."""

import re
import unicodedata
from functools import lru_cache

import regex

_UNWRITABLE = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufeff]")
_INVISIBLE = re.compile(r"[\u200b-\u200f\u202a-\u202e\u2060]")
# No script stacks this many marks, and normalising a longer run takes quadratic time.
_EXCESS_MARKS = regex.compile(r"(\p{M}{30})\p{M}+")
_PLAIN = str.maketrans("๐๑๒๓๔๕๖๗๘๙–—−", "0123456789---")
_MAX_VALUE_LENGTH = 200


def clean(text: str) -> str:
    """Drops control characters, colour codes, halves of emoji and outer spaces."""
    if text.isascii() and text.isprintable():
        return text.strip()
    # json5 leaves an escaped emoji as two halves, which this joins.
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")
    lines = _UNWRITABLE.sub("", whole.replace("\r\n", "\n").replace("\r", "\n"))
    return unicodedata.normalize("NFC", _EXCESS_MARKS.sub(r"\1", lines)).strip().strip("\u200b").strip()


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def visible(text: str) -> str:
    """Without the unseen characters that come along when text is copied from a chat or a page."""
    return one_line(_INVISIBLE.sub("", text))


def plain(text: str) -> str:
    """A short value in lower case, with ordinary digits, dashes and spaces."""
    text = visible(text)
    if len(text) > _MAX_VALUE_LENGTH:
        raise ValueError("too long for a single value")
    return unicodedata.normalize("NFKC", text).translate(_PLAIN).casefold()


@lru_cache(maxsize=512)
def squashed(text: str) -> str:
    """The same for `made_for_kids`, `Made for kids` and `madeForKids`."""
    return re.sub(r"[\s_\-\u200b\ufeff]", "", text).casefold()


def parse_tags(text: str) -> tuple[str, ...]:
    """Tags are parted by commas, semicolons, line breaks, or a `#` before each."""
    tags = re.split(r"[,，、;\n]|(?:^|\s)#", clean(text))
    return tuple(filter(None, map(one_line, tags)))
