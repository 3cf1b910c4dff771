"""Invented orders for the practice mode, which come through the links of its clips and products."""

import random
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from clipferry.domain.text.sub_ids import SubId
from clipferry.features.earnings.attribution import LinkedClip
from clipferry.features.earnings.orders import SAMPLE_PREFIX, Item, Order, OrderStatus

_DAYS, _DAYS_PENDING = 92, 7
_OFTEN_BOUGHT = ("พาวเวอร์แบงก์ 10000 mAh", "กล่องเก็บของพับได้", "สายชาร์จเร็ว Type-C", "ร่มกันยูวี")


def sample_orders(clips: Sequence[LinkedClip], now: datetime) -> list[Order]:
    """Three months of a growing trade. One product sells nothing, so that there is something to learn."""
    by_product: dict[str, list[LinkedClip]] = {}
    for clip in sorted(clips, key=lambda clip: (clip.product.key, clip.fingerprint, clip.channel_id)):
        by_product.setdefault(clip.product.key, []).append(clip)
    selling = list(by_product.values())[1:] or list(by_product.values())
    days = (now.date() - timedelta(days=ago) for ago in range(_DAYS))
    return [order for day in days for order in _orders_of(day, selling, now)]


def _orders_of(day: date, selling: list[list[LinkedClip]], now: datetime) -> Iterator[Order]:
    # The links have a source of chance of their own, so the baht stay the same as more clips are uploaded.
    chance, of_links = random.Random(day.toordinal()), random.Random(f"links {day}")
    ago, midnight = (now.date() - day).days, datetime.combine(day, time(), now.tzinfo)
    share_over = min(1, (now - midnight) / timedelta(days=1))
    # Even a month that has just begun has enough for the advice to show.
    count = 32 if day.day == 1 and ago < 4 else round(chance.uniform(0.5, 1.5) * (16 - ago / 9))
    for number in range(count):
        name, sub_id = _bought(selling if number % 12 != 11 else [], of_links)
        at = midnight + timedelta(minutes=int(60 * chance.triangular(6, 24, 21) * share_over))
        status = OrderStatus.PENDING if ago < _DAYS_PENDING else OrderStatus.COMPLETED
        commission = Decimal(chance.randrange(600, 3800)) / 100
        item = Item(status, commission, "", name, tuple(filter(None, str(sub_id).split("-"))))
        yield Order(f"{SAMPLE_PREFIX}{day:%y%m%d}{number:02}", (item,), at, at)


def _bought(selling: list[list[LinkedClip]], chance: random.Random) -> tuple[str, SubId]:
    """An item, and the link that led to it."""
    other = chance.choice(_OFTEN_BOUGHT)
    if not selling:
        return other, SubId()
    clip = chance.choice(chance.choices(selling, [1 / (n + 1) for n in range(len(selling))])[0])
    name = clip.product.name if chance.random() < 0.6 else other
    if chance.random() < 0.3:
        return name, SubId.for_link_page(clip.product.key, clip.channel_id)
    return name, SubId.for_clip(clip.fingerprint, clip.channel_id)
