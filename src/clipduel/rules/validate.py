"""Input validation. Each function gives the value as it is stored, or refuses it by name."""

import re
import unicodedata
from collections.abc import Collection
from urllib.parse import urlsplit

from clipduel.rules.refusals import Refusal

LARGEST = 2**31 - 1
_UNSTORABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_PASSWORD_LENGTHS = (8, 200)
_YEAR_3000 = 32503680000


def text(field: str, value: object, limit: int, *, required: bool = False) -> str:
    if not isinstance(value, str):
        raise Refusal("invalid", field=field)
    cleaned = value.replace("\r\n", "\n").strip()
    if len(cleaned) > limit:
        raise Refusal("too_long", field=field, limit=limit)
    if _UNSTORABLE.search(cleaned):
        raise Refusal("bad_characters", field=field)
    if required and all(unicodedata.category(letter)[0] in "CZ" for letter in cleaned):
        raise Refusal("required", field=field)
    return cleaned


def line(field: str, value: object, limit: int, *, required: bool = False) -> str:
    return " ".join(text(field, value, limit, required=required).split())


def integer(field: str, value: object, low: int, high: int = LARGEST) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        raise Refusal("out_of_range", field=field, low=low, high=high)
    return value


def timestamp(field: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not 0 <= value < _YEAR_3000:
        raise Refusal("invalid", field=field)
    return float(value)


def choice(field: str, value: object, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise Refusal("not_a_choice", field=field, choices=", ".join(choices))
    return value


def matching(field: str, value: object, pattern: str, limit: int = 254) -> str:
    cleaned = text(field, value, limit)
    if not re.fullmatch(pattern, cleaned):
        raise Refusal("invalid", field=field)
    return cleaned


def country(value: object, field: str = "country") -> str:
    return matching(field, value, "([A-Za-z]{2})?").upper()


def email(value: object) -> str:
    return matching("email", value, r"[^@\s]+@[^@\s.]+(\.[^@\s.]+)+").lower()


def username(value: object) -> str:
    cleaned = text("username", value, 254)
    if not re.fullmatch("[A-Za-z0-9_]{3,30}", cleaned):
        raise Refusal("bad_username")
    return cleaned.lower()


def password(value: str, field: str = "password", *, is_new: bool = True) -> str:
    """Normalised, because keyboards spell the same Thai or Arabic letters in more than one way."""
    shortest, longest = _PASSWORD_LENGTHS
    if len(value) > longest:
        raise Refusal("too_long", field=field, limit=longest)
    if _UNSTORABLE.search(value):
        raise Refusal("bad_characters", field=field)
    if is_new and len(value) < shortest:
        raise Refusal("too_short", field=field, limit=shortest)
    return unicodedata.normalize("NFKC", value)


def http_url(field: str, value: object) -> str:
    cleaned = matching(field, value, r"(?i)https?://[^\s\\]+", 2000)
    try:
        host = urlsplit(cleaned).hostname
    except ValueError:
        host = None
    if not host:
        raise Refusal("invalid", field=field)
    return cleaned
