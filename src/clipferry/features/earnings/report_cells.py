"""The values of a conversion report, as Shopee writes them and as a spreadsheet writes them again."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from decimal import Decimal
from zoneinfo import ZoneInfo

from clipferry.features.earnings.orders import OrderStatus
from clipferry.intake.values.text import squashed
from clipferry.intake.values.times import parse_time

_BANGKOK = ZoneInfo("Asia/Bangkok")
_STATUS_WORDS = {
    OrderStatus.COMPLETED: "completed complete สำเร็จ สําเร็จ",
    OrderStatus.PENDING: "pending รอดำเนินการ รอดําเนินการ",
    OrderStatus.CANCELLED: "cancelled canceled ยกเลิก",
    OrderStatus.UNPAID: "unpaid ยังไม่ชำระเงิน ยังไม่ชําระเงิน",
}
_STATUSES = {word: status for status, words in _STATUS_WORDS.items() for word in words.split()}
_NOT_OF_A_NUMBER = re.compile(r"฿|บาท|thb|[\s'’]", re.IGNORECASE)
_AMOUNT = re.compile(r"-?(?:\d{1,3}(?:,\d{3}){1,2}|\d{1,9})(?:\.\d{1,20})?")
_DECIMAL_COMMA = re.compile(r"-?(?:[\d.]+,(?:\d\d?|\d{4,})|0,\d+)")
_SWAP_MARKS = str.maketrans(",.", ".,")
# An id that Excel showed as 2.35E+10 comes back as 23500000000.
_EXACT_ID = re.compile(r"([0-9]{1,30})(?<!00000)(?:\.0+)?")
_THOUSANDS_MARK = re.compile(r"[,.\s'’](?=\d{3}(?!\d))")
_DAY_COUNT = re.compile(r"[3-7]\d{4}[.,]\d{1,20}")
_SPREADSHEET_DAY_ZERO = datetime(1899, 12, 30, tzinfo=_BANGKOK)
_DAY_AND_MONTH = re.compile(r"^(\d\d?)([-/.])(\d\d?)(?=\2)")
_STAMP = re.compile(r"report[ _-]?(20\d{10})(?!\d)", re.IGNORECASE)


def status(text: str) -> OrderStatus | None:
    return _STATUSES.get(squashed(text))


def uses_decimal_comma(amounts: Iterable[str]) -> bool:
    """1,234 alone could be either, so the whole file decides."""
    return any(_DECIMAL_COMMA.fullmatch(_NOT_OF_A_NUMBER.sub("", text)) for text in amounts if "," in text)


def amount(text: str, *, has_decimal_comma: bool) -> Decimal | None:
    figure = _NOT_OF_A_NUMBER.sub("", text)
    if not figure.strip("-"):
        return Decimal(0)
    figure = figure.translate(_SWAP_MARKS) if has_decimal_comma and "," in figure else figure
    return Decimal(figure.replace(",", "")) if _AMOUNT.fullmatch(figure) else None


def exact_id(text: str) -> str:
    return found[1] if (found := _EXACT_ID.fullmatch(_THOUSANDS_MARK.sub("", text))) else ""


def moment(text: str, order_id: str) -> datetime | None:
    """An order's id begins with its day, which tells whether a spreadsheet put the month first."""
    if _DAY_COUNT.fullmatch(text):
        return _SPREADSHEET_DAY_ZERO + timedelta(seconds=round(float(text.replace(",", ".")) * 24 * 3600))
    readings = []
    for spelling in dict.fromkeys((text, _DAY_AND_MONTH.sub(r"\3\2\1", text))):
        with suppress(ValueError):
            # A day with no time would pass for midnight.
            if re.search(r"\d:\d\d|\s\d\d?\.\d\d", spelling):
                at = _parsed(spelling)
                readings.append(at if at.tzinfo else at.replace(tzinfo=_BANGKOK))
    if len(readings) > 1 and (day := _stamp(order_id[:6], "%y%m%d")):
        return min(readings, key=lambda at: abs(at - day))
    return next(iter(readings), None)


def exported_at(file_name: str) -> datetime | None:
    """Shopee names the file AffiliateCommissionReportYYYYMMDDHHMM."""
    return _stamp(found[1], "%Y%m%d%H%M") if (found := _STAMP.search(file_name)) else None


def _parsed(text: str) -> datetime:
    with suppress(ValueError):
        if text.startswith("20"):
            return datetime.fromisoformat(text)
    # `parse_time` will not guess the month beside AM or PM. Here both readings are tried.
    if half := re.fullmatch(r"(.*\d)\s*([ap])m", text, re.IGNORECASE):
        at = parse_time(half[1])
        return at.replace(hour=at.hour % 12 + (12 if half[2] in "pP" else 0))
    return parse_time(text)


def _stamp(digits: str, form: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.strptime(digits, form).replace(tzinfo=_BANGKOK)
    return None
