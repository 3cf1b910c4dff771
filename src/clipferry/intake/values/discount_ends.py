"""When a discount ends."""

from contextlib import suppress
from datetime import datetime

from clipferry.intake.values.times import parse_time


def parse_end(text: str) -> datetime:
    """A date alone means the end of that day."""
    with suppress(ValueError):
        return parse_time(f"{text} 23:59:59")
    return parse_time(text)
