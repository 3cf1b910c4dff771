"""Rate limits. They are rows, so they hold across server processes."""

import hashlib
import math

from sqlalchemy import Connection, delete, insert

from clipduel.rules.models import Person
from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import MINUTE
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import rate_limits


def spend(site: Site, link: Connection, name: str, most: int, seconds: float) -> None:
    """Counts one use of a named limit, or refuses with `too_fast`."""
    now, found = site.clock.now(), lookups.find_row(link, rate_limits, name=_key(name))
    used, resets_at = (found.used, found.resets_at) if found and found.resets_at > now else (0, now + seconds)
    if used >= most:
        raise Refusal("too_fast", seconds=math.ceil(resets_at - now))
    clear(link, name)
    link.execute(insert(rate_limits).values(name=_key(name), used=used + 1, resets_at=resets_at))


def spend_action(site: Site, link: Connection, me: Person) -> None:
    """Counts one of a person's actions that reach other people or leave a row."""
    spend(site, link, f"actions {me.id}", site.settings.actions_a_minute, MINUTE)


def clear(link: Connection, name: str) -> None:
    link.execute(delete(rate_limits).where(rate_limits.c.name == _key(name)))


def _key(name: str) -> str:
    # A name may hold an address, or a password typed in the wrong box.
    return hashlib.sha256(name.encode()).hexdigest()
