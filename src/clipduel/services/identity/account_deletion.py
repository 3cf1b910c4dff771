"""Deleting an account, at its owner's wish or after it has been idle."""

from sqlalchemy import Connection, delete, select, update

from clipduel.rules.models import Person
from clipduel.rules.refusals import Refusal
from clipduel.services import duels
from clipduel.services.identity import passwords
from clipduel.services.site import Site
from clipduel.store import lookups, tables
from clipduel.store.tables import comments, people, ratings

_PERSONAL = (
    *("avatars", "sessions", "recovery_codes", "password_resets"),
    *("follows", "blocks", "views", "hidden", "searches", "notifications"),
)


def delete_account(site: Site, me: Person, password: str) -> None:
    """Anonymises the account, and erases its comments and remarks."""
    passwords.reauthenticate(site, me, password)
    with site.database.write() as link:
        duels.check_not_live(link, me)
        if link.scalars(select(people.c.id).where(people.c.role == "admin")).all() == [me.id]:
            raise Refusal("last_admin")
        link.execute(update(comments).where(comments.c.author_id == me.id).values(text="", is_removed=True))
        link.execute(update(ratings).where(ratings.c.person_id == me.id).values(remark=""))
        anonymise(site, link, me.id)


def anonymise(site: Site, link: Connection, person_id: int) -> None:
    """Removes what identifies a person. Finished duels, their stars and the ledger stay."""
    duels.mark_all_cancelled(site, link, lookups.involving(person_id), "withdrawn")
    duels.close_offers(link, tables.offers.c.guest_id == person_id)
    for table in (tables.metadata.tables[name] for name in _PERSONAL):
        link.execute(delete(table).where(table.c.person_id == person_id))
    link.execute(delete(tables.follows).where(tables.follows.c.other_id == person_id))
    link.execute(update(tables.offers).where(tables.offers.c.guest_id == person_id).values(message=""))
    # Nobody can sign up with a hyphen, so this name is free.
    name = f"former-{person_id}"
    blanks = dict.fromkeys(("password_hash", "bio", "country", "search_text"), "")
    reset = {"email": None, "role": "user", "avatar_version": 0, "is_verified": False, "is_anonymised": True}
    lookups.update_row(link, people, person_id, username=name, display_name=name, **blanks, **reset)
