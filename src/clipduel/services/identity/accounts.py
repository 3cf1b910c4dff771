"""Signing up, and changing one's own profile, e-mail address and password."""

from clipduel.rules import search_terms, validate
from clipduel.rules.models import LANGUAGES, Person
from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import HOUR
from clipduel.services import throttling
from clipduel.services.identity import passwords, recovery, sessions
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import people


def sign_up(
    site: Site,
    *,
    email: str,
    username: str,
    password: str,
    display_name: str = "",
    country: str = "",
    language: str = "en",
    address: str = "",
) -> Person:
    username = validate.username(username)
    display_name = validate.line("display_name", display_name, site.settings.name_length) or username
    values = {
        "email": validate.email(email),
        "username": username,
        "display_name": display_name,
        "search_text": search_terms.folded(username, display_name),
        "country": validate.country(country),
        "language": validate.choice("language", language, LANGUAGES),
        "role": "user",
        "elo": site.settings.first_elo,
    }
    password = validate.password(password)
    if address:
        with site.database.write() as link:
            throttling.spend(site, link, f"sign up {address}", site.settings.sign_ups_an_hour, HOUR)
    password_hash, now = passwords.hashed(site, password), site.clock.now()
    with site.database.write() as link:
        for unique in ("username", "email"):
            if lookups.find_row(link, people, **{unique: values[unique]}):
                raise Refusal(f"{unique}_taken")
        person_id = lookups.insert_row(
            link, people, **values, password_hash=password_hash, created_at=now, seen_at=now
        )
        return lookups.person(link, person_id)


def update(
    site: Site,
    me: Person,
    *,
    display_name: str | None = None,
    bio: str | None = None,
    country: str | None = None,
    language: str | None = None,
) -> Person:
    values: dict[str, str] = {}
    if display_name is not None:
        name = validate.line("display_name", display_name, site.settings.name_length, required=True)
        values |= {"display_name": name, "search_text": search_terms.folded(me.username, name)}
    if bio is not None:
        values["bio"] = validate.text("bio", bio, site.settings.message_length)
    if country is not None:
        values["country"] = validate.country(country)
    if language is not None:
        values["language"] = validate.choice("language", language, LANGUAGES)
    with site.database.write() as link:
        lookups.update_row(link, people, me.id, **values, seen_at=site.clock.now())
        return lookups.person(link, me.id)


def email_of(site: Site, me: Person) -> str:
    with site.database.read() as link:
        return lookups.get_row(link, people, me.id).email or ""


def change_email(site: Site, me: Person, email: str, password: str) -> None:
    email = validate.email(email)
    passwords.reauthenticate(site, me, password)
    with site.database.write() as link:
        if (owner := lookups.find_row(link, people, email=email)) and owner.id != me.id:
            raise Refusal("email_taken", field="email")
        lookups.update_row(link, people, me.id, email=email)
        recovery.void_links(link, me.id)


def change_password(site: Site, me: Person, old: str, new: str, keep_token: str = "") -> None:
    new = validate.password(new, "new")
    passwords.reauthenticate(site, me, old, "old")
    password_hash = passwords.hashed(site, new)
    with site.database.write() as link:
        lookups.update_row(link, people, me.id, password_hash=password_hash)
        recovery.void_links(link, me.id)
        sessions.revoke_all(site, link, me.id, "password_changed", keep_token)
