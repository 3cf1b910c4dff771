"""Stored responses to forms, by idempotency key, so that a form sent twice does its work once."""

import base64
import hmac

from cryptography.fernet import Fernet
from sqlalchemy import delete, insert, update

from clipduel.rules.settings import MINUTE
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import form_submissions

_LEASE_SECONDS = MINUTE
"""After this long without a response, the server that claimed the form is taken to have died."""
_REPLAY_SECONDS = 10 * MINUTE


class FormSubmission:
    """One filled-in form, known by all that the browser sent.

    A response may hold a session token or recovery codes, so it is encrypted with a key made from the form.
    """

    def __init__(self, site: Site, content: bytes) -> None:
        self._site = site
        self._key = hmac.digest(b"key", content, "sha256").hex()
        self._cipher = Fernet(base64.urlsafe_b64encode(hmac.digest(b"cipher", content, "sha256")))
        self._row = form_submissions.c.key == self._key

    def claim(self) -> bool:
        """True for the one request that is to do the work, and then to `finish` or `release`."""
        with self._site.database.write() as link:
            now = self._site.clock.now()
            link.execute(delete(form_submissions).where(self._row, form_submissions.c.expires_at <= now))
            if lookups.find_row(link, form_submissions, key=self._key):
                return False
            link.execute(insert(form_submissions).values(key=self._key, expires_at=now + _LEASE_SECONDS))
            return True

    def finish(self, response: bytes) -> None:
        values = {
            "response": self._cipher.encrypt(response),
            "expires_at": self._site.clock.now() + _REPLAY_SECONDS,
        }
        with self._site.database.write() as link:
            link.execute(update(form_submissions).where(self._row).values(values))

    def release(self) -> None:
        """Lets the form be sent again, after a refusal."""
        with self._site.database.write() as link:
            link.execute(delete(form_submissions).where(self._row))

    def response(self) -> bytes | None:
        with self._site.database.read() as link:
            found = lookups.find_row(link, form_submissions, key=self._key)
        return self._cipher.decrypt(bytes(found.response)) if found and found.response else None
