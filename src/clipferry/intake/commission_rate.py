"""Shopee's commission rate for a product, which only its link export tells."""

import re
from decimal import Decimal
from typing import Any

LAST_IMPORT = "_shopee_import"
"""The key under which a config file remembers what the last export gave it."""

_RATE = re.compile(r"(\d{1,3}(?:[.,]\d{1,20})?)\s*(%?)")
_SMALLEST = Decimal("0.01")


def parse_rate(text: str) -> Decimal | None:
    """In percent."""
    if (found := _RATE.fullmatch(text.strip())) is None:
        return None
    number = Decimal(found[1].replace(",", "."))
    # A spreadsheet keeps 8% as 0.08.
    rate = number if found[2] or number >= 1 else number * 100
    return rate.quantize(_SMALLEST) if rate <= 100 else None


def imported_rate(document: dict[str, Any]) -> Decimal | None:
    last = document.get(LAST_IMPORT)
    return parse_rate(str(last.get("commission_rate"))) if isinstance(last, dict) else None
