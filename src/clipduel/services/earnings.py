"""The ledger. It records who is owed what, and pays nobody."""

from sqlalchemy import Connection, delete, func, insert, select

from clipduel.rules import results, roles
from clipduel.rules.models import Earning, Earnings, Person
from clipduel.services import notifications, ratings
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import duels, ledger


def of_person(site: Site, me: Person, page: int = 1) -> Earnings:
    return _earnings(site, me.id, page)


def of_platform(site: Site, me: Person, page: int = 1) -> Earnings:
    roles.require(me, "admin")
    return _earnings(site, None, page)


def share_out(site: Site, link: Connection, duel_id: int) -> None:
    duel, now = lookups.get_row(link, duels, duel_id), site.clock.now()
    if duel.shared_at is not None or duel.result is None:
        return
    lookups.update_row(link, duels, duel_id, shared_at=now)
    if not duel.revenue_cents:
        return
    shares = results.share_out(duel.revenue_cents, *ratings.averages(duel), site.settings.platform_percent)
    owners = {"platform": None, "creator": duel.creator_id, "opponent": duel.opponent_id}
    for party, cents in shares._asdict().items():
        owner = owners[party]
        link.execute(
            insert(ledger).values(duel_id=duel_id, party=party, person_id=owner, cents=cents, created_at=now)
        )
        if owner and cents:
            notifications.send(site, link, owner, "earnings", "/earnings", title=duel.title, cents=cents)


def withhold(link: Connection, duel_id: int) -> None:
    """Undoes a share-out. The duel keeps its revenue, so it can be shared out again."""
    link.execute(delete(ledger).where(ledger.c.duel_id == duel_id))
    lookups.update_row(link, duels, duel_id, shared_at=None)


def _earnings(site: Site, person_id: int | None, page: int) -> Earnings:
    theirs = ledger.c.person_id == person_id
    newest = select(ledger, duels.c.title).join(duels).where(theirs).order_by(ledger.c.duel_id.desc())
    with site.database.read() as link:
        return Earnings(
            total_cents=int(link.scalar(select(func.sum(ledger.c.cents)).where(theirs)) or 0),
            entries=[
                Earning.model_validate(one) for one in lookups.paginate(link, newest, page, site.settings)
            ],
        )
