"""Which tasks a list shows, and in what order."""

from collections.abc import Collection
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from clipferry.domain.queue.tasks import Status


class Sort(StrEnum):
    ADDED = "added"
    TITLE = "title"
    PRODUCT = "product"
    STATUS = "status"
    PUBLISH_TIME = "publish_time"
    SIZE = "size"


class Listing(NamedTuple):
    statuses: Collection[Status] | None = None
    batch_id: str | None = None
    since: datetime | None = None
    """Leaves out those that were done before then."""
    text: str = ""
    needs_person: bool = False
    """Only those that failed, wait for an answer, or have a later step that failed."""
    sort: Sort = Sort.ADDED
    is_descending: bool = False
    keeps_scheduled: bool = False
    """Despite `since`, those that YouTube was then still to publish."""
