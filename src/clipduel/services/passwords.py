"""Argon2id, and the limit on guesses."""

import threading

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError

from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import HOUR
from clipduel.services import limits
from clipduel.services.site import Site

# Each hash takes 64 MiB, so a crowd of sign-ins must queue.
_AT_ONCE = threading.Semaphore(4)


def hashed(site: Site, password: str) -> str:
    with _AT_ONCE:
        return PasswordHasher(memory_cost=site.settings.password_memory_kib).hash(password)


def check(site: Site, account: str, stored: str, password: str) -> None:
    """Takes as long without a stored hash, so that the time does not tell who has an account."""
    name = f"password {account}"
    with site.database.write() as link:
        limits.spend(site, link, name, site.settings.password_tries_an_hour, HOUR)
    if not stored:
        hashed(site, password)
        raise Refusal("wrong_password")
    try:
        with _AT_ONCE:
            PasswordHasher().verify(stored, password)
    except (VerificationError, InvalidHashError):
        raise Refusal("wrong_password") from None
    with site.database.write() as link:
        limits.clear(link, name)
