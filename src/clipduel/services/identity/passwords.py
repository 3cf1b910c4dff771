"""Password hashing with Argon2id, and the limit on guesses."""

import threading
from collections.abc import Mapping

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from clipduel.rules import validate
from clipduel.rules.models import Person
from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import HOUR
from clipduel.services import throttling
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import people

# Each hash takes 64 MiB, so a crowd of sign-ins must queue.
_AT_ONCE = threading.Semaphore(4)


def hashed(site: Site, password: str) -> str:
    with _AT_ONCE:
        return PasswordHasher(memory_cost=site.settings.password_memory_kib).hash(password)


def verify(site: Site, stored: str, password: str, hourly_limits: Mapping[str, int]) -> None:
    """Refuses a wrong password, and counts it against each named rate limit."""
    with site.database.write() as link:
        for name, most in hourly_limits.items():
            throttling.spend(site, link, f"password {name}", most, HOUR)
    if not stored:
        # Takes as long as a real check, so that the time does not tell who has an account.
        hashed(site, password)
        raise Refusal("wrong_password")
    try:
        with _AT_ONCE:
            PasswordHasher().verify(stored, password)
    except (VerificationError, InvalidHashError):
        raise Refusal("wrong_password") from None
    with site.database.write() as link:
        for name in hourly_limits:
            throttling.clear(link, f"password {name}")


def reauthenticate(site: Site, me: Person, password: str, field: str = "password") -> None:
    """Checks the password of someone who is signed in, before a change that could cost them the account."""
    password = validate.password(password, field, is_new=False)
    with site.database.read() as link:
        stored = lookups.get_row(link, people, me.id).password_hash
    verify(site, stored, password, {f"session {me.id}": site.settings.password_tries_an_hour})
