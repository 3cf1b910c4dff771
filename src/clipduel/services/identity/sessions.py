"""Sign-in sessions. Only a token's hash is stored."""

import hmac
from typing import Any

from sqlalchemy import ColumnElement, Connection, select, update

from clipduel.rules import validate
from clipduel.rules.models import Person, Session
from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import HOUR, MINUTE
from clipduel.services import throttling
from clipduel.services.identity import passwords
from clipduel.services.identity.tokens import hash_token, new_token
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import people, sessions


def sign_in(
    site: Site, name_or_email: str, password: str, address: str = "", browser: str = "", device: str = ""
) -> str:
    """Gives a session token. `device` is the `device_token` that an earlier sign-in left in the browser."""
    name = validate.text("name", name_or_email, 254, required=True).lower()
    password, settings = validate.password(password, is_new=False), site.settings
    with site.database.write() as link:
        found = lookups.find_account(link, name)
        account = found.username if found else name
        is_known_device = found and hmac.compare_digest(hash_token(device), hash_token(_device_token(found)))
        source = f"device of {account}" if is_known_device else address
        throttling.spend(site, link, f"sign in {source}", settings.sign_ins_a_minute, MINUTE)
    # Each source has its own allowance, so a stranger's guesses do not lock the owner out.
    hourly_limits = {f"{account} from {source}": settings.password_tries_an_hour}
    if not is_known_device:
        hourly_limits[f"{account} from anywhere"] = settings.account_password_tries_an_hour
    passwords.verify(site, found.password_hash if found else "", password, hourly_limits)
    with site.database.write() as link:
        current = lookups.get_row(link, people, found.id)
        if current.password_hash != found.password_hash:
            raise Refusal("wrong_password")
        check_may_sign_in(site, current)
        return create(site, link, found.id, address, browser)


def check_may_sign_in(site: Site, account: Any) -> None:
    # The samples' password is no secret.
    if account.is_sample and account.role != "user" and not site.is_demo:
        raise Refusal("forbidden")
    if account.is_suspended:
        raise Refusal("suspended")


def device_token(site: Site, session_token: str) -> str:
    """Proof that a browser has signed in to this account with its present password."""
    owner = select(people).join(sessions).where(sessions.c.token_hash == hash_token(session_token))
    with site.database.read() as link:
        return _device_token(link.execute(owner).one())


def _device_token(account: Any) -> str:
    # The hash holds a random salt, so the token is of no help in guessing the password.
    return hmac.new(account.password_hash.encode(), b"device", "sha256").hexdigest()


def create(site: Site, link: Connection, person_id: int, address: str = "", browser: str = "") -> str:
    token, now = new_token(), site.clock.now()
    lookups.insert_row(
        link,
        sessions,
        person_id=person_id,
        token_hash=hash_token(token),
        address=_printable(address),
        browser=_printable(browser),
        created_at=now,
        expires_at=now + site.settings.session_seconds,
    )
    lookups.update_row(link, people, person_id, seen_at=now, warned_at=None)
    return token


def authenticate(site: Site, token: str) -> Person | None:
    now = site.clock.now()
    is_open = lookups.matching(sessions, token_hash=hash_token(token), revoked_at=None) & (
        sessions.c.expires_at > now
    )
    with site.database.read() as link:
        found = link.execute(select(people).join(sessions).where(is_open)).first()
    if found is None:
        return None
    if found.seen_at < now - HOUR:
        with site.database.write() as link:
            lookups.update_row(link, people, found.id, seen_at=now, warned_at=None)
    return lookups.as_person(found)


def listed(site: Site, me: Person) -> list[Session]:
    mine = select(sessions).where(sessions.c.person_id == me.id, sessions.c.expires_at > site.clock.now())
    with site.database.read() as link:
        return [Session.model_validate(one) for one in link.execute(mine.order_by(sessions.c.id.desc()))]


def sign_out(site: Site, token: str) -> None:
    with site.database.write() as link:
        _revoke(site, link, sessions.c.token_hash == hash_token(token), "signed_out")


def revoke(site: Site, me: Person, session_id: int, reason: str = "") -> None:
    reason = validate.line("reason", reason, site.settings.message_length)
    with site.database.write() as link:
        if lookups.get_row(link, sessions, session_id).person_id != me.id:
            raise Refusal("not_found")
        _revoke(site, link, sessions.c.id == session_id, reason or "revoked")


def revoke_all(site: Site, link: Connection, person_id: int, reason: str, keep_token: str = "") -> None:
    _revoke(
        site,
        link,
        (sessions.c.person_id == person_id) & (sessions.c.token_hash != hash_token(keep_token)),
        reason,
    )


def _revoke(site: Site, link: Connection, which: ColumnElement[bool], reason: str) -> None:
    still_open = update(sessions).where(which, sessions.c.revoked_at.is_(None))
    link.execute(still_open.values(revoked_at=site.clock.now(), revoked_reason=reason))


def _printable(header: str) -> str:
    return "".join(filter(str.isprintable, header[:300]))
