"""Prices and discounts as Thai shops write them."""

import re
from decimal import ROUND_HALF_UP, Decimal

from clipferry.domain.clips.product import Price
from clipferry.intake.values.text import one_line, plain

_MAX_BAHT = 10**9
_MULTIPLIERS = {"พัน": 10**3, "k": 10**3, "หมื่น": 10**4, "แสน": 10**5, "ล้าน": 10**6}
_CURRENCY = re.compile(r"฿|บาท(?:ถ้วน)?|บ\.?$|baht|thb|^ราคา:?|(?<=\d)[.,]-(?! ?[\d฿])")
_RANGE = re.compile(r"-|~|ถึง|\bto\b")
_AMOUNT = re.compile(
    rf"""(?P<from>เริ่มต้น|เริ่ม|from)?\ ?
    (?P<whole>[0-9]{{1,3}}(?:[,\ ][0-9]{{3}})+|[0-9]+)
    (?:\.(?P<fraction>[0-9]+)|,(?P<satang>[0-9]{{2}}))?\ ?
    (?P<multiplier>{"|".join(_MULTIPLIERS)})?\ ?(?P<more>\+)?""",
    re.VERBOSE,
)


def parse_price(text: str) -> Price:
    """A range or a rounded price keeps its words, and its amount is the lower or rounded figure."""
    parts = _RANGE.split(_CURRENCY.sub("", plain(text)))
    figures = [figure for part in parts if (figure := _AMOUNT.fullmatch(" ".join(part.split())))]
    if len(figures) != len(parts) or len(figures) > 2:
        raise ValueError(f"{text!r} is not a price")
    first, last = figures[0], figures[-1]
    high = _amount(last, last["multiplier"])
    # In "1.2-1.5พัน" the multiplier belongs to both figures, and in "900-1.5พัน" it does not.
    shared = _amount(first, first["multiplier"] or last["multiplier"])
    low = shared if shared <= high else _amount(first, first["multiplier"])
    if max(low, high) > _MAX_BAHT:
        raise ValueError(f"{text!r} is too much to be a price")
    is_exact = low == high and not any(first.group("from", "multiplier", "more"))
    amount = min(low, high).quantize(Decimal("0.01"), ROUND_HALF_UP)
    rounded_to = None
    if first["multiplier"] or last["multiplier"]:
        ends = "-".join(str(Price(amount=end)) for end in sorted({low, high}))
        rounded_to = ends + ("+" if first["from"] or last["more"] else "")
    return Price(amount=amount, as_written=None if is_exact else one_line(text), rounded_to=rounded_to)


def parse_discount(text: str) -> str:
    """Shopee shows 35% off as "-35%", which would read wrongly after "ลด". A discount of nothing is none."""
    discount = one_line(text).lstrip("-–−— ")
    return "" if re.fullmatch(r"[0๐.]+ ?%?", discount) else discount


def _amount(figure: re.Match[str], multiplier: str | None) -> Decimal:
    fraction = figure["fraction"] or figure["satang"] or "0"
    if len(fraction) == 3 and len(figure["whole"]) <= 3 and not multiplier:
        raise ValueError("a point before three digits may be meant to mark thousands")
    whole = re.sub(r"\D", "", figure["whole"])
    return Decimal(f"{whole}.{fraction}") * _MULTIPLIERS.get(multiplier or "", 1)
