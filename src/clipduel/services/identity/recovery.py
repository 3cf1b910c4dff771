"""Password reset: by a recovery code, or by a one-time link from an admin or an e-mail."""

import re
import secrets
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection, delete, func, insert, select

from clipduel.rules import roles, validate
from clipduel.rules.models import Person, ResetLink
from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import HOUR, MINUTE
from clipduel.services import jobs, notifications, throttling
from clipduel.services.identity import passwords, sessions
from clipduel.services.identity.tokens import hash_token, new_token
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import password_resets, people, recovery_codes

_CODE_COUNT = 8
# Without 0, 1, i, l and o, which are misread. Sixteen of these are 79 bits, so guesses need no limit.
_CODE_LETTERS = "23456789abcdefghjkmnpqrstuvwxyz"
CODE_PATTERN = "-".join([f"[{_CODE_LETTERS}]{{4}}"] * 4)


def renew_codes(site: Site, me: Person, password: str) -> list[str]:
    passwords.reauthenticate(site, me, password)
    return issue_codes(site, me)


def issue_codes(site: Site, person: Person) -> list[str]:
    """Replaces the person's recovery codes. Only their hashes are stored."""
    codes = [_new_code() for _ in range(_CODE_COUNT)]
    with site.database.write() as link:
        link.execute(delete(recovery_codes).where(recovery_codes.c.person_id == person.id))
        link.execute(
            insert(recovery_codes), [{"person_id": person.id, "code_hash": _hash_code(one)} for one in codes]
        )
    return codes


def codes_left(site: Site, me: Person) -> int:
    with site.database.read() as link:
        return link.execute(select(func.count()).where(recovery_codes.c.person_id == me.id)).scalar_one()


def reset_with_code(site: Site, name: str, code: str, new: str, address: str = "", browser: str = "") -> str:
    """Sets the password, uses the code up, and gives a session token."""
    name = validate.text("name", name, 254, required=True)
    code_hash = _hash_code(validate.text("code", code, 254, required=True))
    password_hash = _hash_new_password(site, new, address)
    with site.database.write() as link:
        account = lookups.find_account(link, name)
        if not (
            account
            and lookups.set_row_exists(link, recovery_codes, False, person_id=account.id, code_hash=code_hash)
        ):
            raise Refusal("wrong_code")
        return _reset(site, link, account, password_hash, address, browser)


def reset_with_link(site: Site, token: str, new: str, address: str = "", browser: str = "") -> str:
    """Sets the password, uses the link up, and gives a session token."""
    token = validate.text("token", token, 254)
    password_hash = _hash_new_password(site, new, address)
    with site.database.write() as link:
        return _reset(site, link, _link_account(site, link, token), password_hash, address, browser)


def link_owner(site: Site, token: str) -> Person:
    """Whose password a link resets. Looking does not use it up, since mail scanners open links."""
    with site.database.read() as link:
        return lookups.as_person(_link_account(site, link, token))


def admin_link(site: Site, me: Person, username: str) -> ResetLink:
    roles.require(me, "admin")
    with site.database.read() as link:
        roles.require_above(me, lookups.person_by_username(link, username))
    return operator_link(site, username)


def operator_link(site: Site, username: str) -> ResetLink:
    """A link for any account, for whoever runs the server. The account's owner is notified."""
    token, expires_at = new_token(), site.clock.now() + site.settings.admin_link_seconds
    with site.database.write() as link:
        person = lookups.person_by_username(link, username)
        if person.is_anonymised:
            raise Refusal("not_found")
        lookups.insert_row(
            link, password_resets, person_id=person.id, token_hash=hash_token(token), expires_at=expires_at
        )
        notifications.send(site, link, person.id, "reset_link", "/settings")
    return ResetLink(path=_link_path(token), expires_at=expires_at)


def request_email(site: Site, name: str, address: str = "") -> None:
    """Queues an e-mail with a link. The answer is the same whether or not the account exists."""
    name, settings, now = validate.text("name", name, 254, required=True), site.settings, site.clock.now()
    if not settings.smtp_host:
        raise Refusal("no_email")
    with site.database.write() as link:
        throttling.spend(site, link, f"reset {address}", settings.sign_ins_a_minute, MINUTE)
        account = lookups.find_account(link, name)
        if account is None or account.is_anonymised or account.is_suspended or account.is_sample:
            return
        with suppress(Refusal):
            throttling.spend(site, link, f"reset e-mails {account.id}", settings.reset_emails_an_hour, HOUR)
            expires_at = now + settings.email_link_seconds
            reset_id = lookups.insert_row(link, password_resets, person_id=account.id, expires_at=expires_at)
            jobs.schedule(link, "reset_email", reset_id, now)


def email_link(site: Site, reset_id: int) -> tuple[Any, ResetLink] | None:
    """The account and the link of a requested e-mail, unless the request is void.

    The token is made only now, so that it never waits in the database.
    """
    with site.database.write() as link:
        reset, token = lookups.find_row(link, password_resets, id=reset_id), new_token()
        if reset is None or reset.expires_at <= site.clock.now():
            return None
        lookups.update_row(link, password_resets, reset_id, token_hash=hash_token(token))
        account = lookups.get_row(link, people, reset.person_id)
    return account, ResetLink(path=_link_path(token), expires_at=reset.expires_at)


def void_links(link: Connection, person_id: int) -> None:
    link.execute(delete(password_resets).where(password_resets.c.person_id == person_id))


def _hash_new_password(site: Site, password: str, address: str) -> str:
    password = validate.password(password, "new")
    with site.database.write() as link:
        throttling.spend(site, link, f"reset {address}", site.settings.sign_ins_a_minute, MINUTE)
    return passwords.hashed(site, password)


def _link_account(site: Site, link: Connection, token: str) -> Any:
    reset = lookups.find_row(link, password_resets, token_hash=hash_token(token))
    if reset is None or reset.expires_at <= site.clock.now():
        raise Refusal("link_expired")
    return lookups.get_row(link, people, reset.person_id)


def _reset(site: Site, link: Connection, account: Any, password_hash: str, address: str, browser: str) -> str:
    sessions.check_may_sign_in(site, account)
    lookups.update_row(link, people, account.id, password_hash=password_hash)
    void_links(link, account.id)
    sessions.revoke_all(site, link, account.id, "password_changed")
    return sessions.create(site, link, account.id, address, browser)


def _link_path(token: str) -> str:
    return f"/reset-password?token={token}"


def _new_code() -> str:
    return "-".join("".join(secrets.choice(_CODE_LETTERS) for _ in range(4)) for _ in range(4))


def _hash_code(code: str) -> str:
    return hash_token(re.sub("[^a-z0-9]", "", code.lower()))
