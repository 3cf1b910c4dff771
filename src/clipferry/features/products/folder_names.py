"""Names that every system accepts, Windows above all."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count

from clipferry.domain.text.length import ELLIPSIS, shorten, without_hidden

MAX_LENGTH = 60
"""Leaves room in Windows' 260 for the rest of the path, and fits 255 bytes in Thai."""

_FORBIDDEN = re.compile(r'[<>:"\\|?*\x00-\x1f\x7f\u200b\u202a-\u202e]')
_RESERVED = re.compile(
    r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]|lost\+found|system volume information)(?= *(\.|$))",
    re.IGNORECASE,
)
_HIDING_MARKS = ". _@#$~-"


def folder_name(product_name: str) -> str:
    allowed = without_hidden(_FORBIDDEN.sub(" ", product_name.replace("/", "-")))
    words = " ".join(allowed.split()).lstrip(_HIDING_MARKS)
    name = shorten(words, MAX_LENGTH).removesuffix(ELLIPSIS).rstrip(". ") or "product"
    return f"{name[: found.end()]}_{name[found.end() :]}" if (found := _RESERVED.match(name)) else name


def numbered(name: str) -> Iterator[str]:
    """`name`, then `name (2)`, and so on."""
    yield name
    yield from (f"{name} ({number})" for number in count(2))


def folded(name: str) -> str:
    """The same for two names that Windows or macOS takes for one."""
    return unicodedata.normalize("NFC", name).casefold()
