"""Language codes as YouTube takes them."""

import re
from functools import lru_cache

_CODE = re.compile(r"([a-z]{2}|fil|yue|zxx)(?:[-_]([a-z]{2}|[a-z]{4}|[0-9]{3}))?")
_OLDER_CODES = ("iw", "in", "ji", "mo", "bh")
"""Withdrawn from ISO 639. YouTube's own code for Hebrew is still the first."""


@lru_cache(maxsize=64)
def language_code(text: str) -> str | None:
    """`en-US` for `en_us`. None for what only looks like a code, such as a country's `cn` or `jp`."""
    if not (parts := _CODE.fullmatch(text)):
        return None
    from babel import Locale

    names, (language, variant) = Locale("en"), parts.groups()
    if language not in names.languages and language not in _OLDER_CODES:
        return None
    if variant is None:
        return language
    is_script = len(variant) == 4
    variant = variant.title() if is_script else variant.upper()
    return f"{language}-{variant}" if variant in (names.scripts if is_script else names.territories) else None
