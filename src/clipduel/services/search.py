"""Search for duels and people, and each person's search history."""

from sqlalchemy import ColumnElement, Table, delete, insert, select

from clipduel.rules import roles, search_terms, validate
from clipduel.rules.models import Found, Keyword, Person
from clipduel.rules.settings import MINUTE
from clipduel.services import throttling
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import duels, people, searches

_MOST_SHOWN = 50
_LONGEST_KEYWORD = 200


def find(site: Site, viewer: Person | None, query: str, page: int = 1) -> Found:
    """The duels and people that match every keyword."""
    sought = search_terms.keywords(validate.line("query", query, site.settings.title_length))
    if not sought:
        return Found(duels=[], people=[])
    is_staff = roles.has(viewer, "moderator")
    some_duels = select(duels).where(
        *(_holds(duels, word) | duels.c.category.in_(search_terms.categories_named(word)) for word in sought)
    )
    some_duels = some_duels.where(lookups.listable(viewer)).order_by(duels.c.id.desc())
    some_people = select(people).where(*(_holds(people, word) for word in sought))
    if not is_staff:
        some_people = some_people.where(~people.c.is_suspended)
    some_people = some_people.where(lookups.not_blocked(viewer, people.c.id))
    some_people = some_people.order_by(people.c.username != sought[0], people.c.elo.desc(), people.c.id)
    if viewer and page == 1:
        _remember(site, viewer, sought)
    with site.database.read() as link:
        return Found(
            duels=lookups.as_duels(link, lookups.paginate(link, some_duels, page, site.settings)),
            people=[
                lookups.as_person(one, unmasked=is_staff)
                for one in lookups.paginate(link, some_people, page, site.settings)
            ],
        )


def keywords(site: Site, me: Person) -> list[Keyword]:
    mine = select(searches).where(searches.c.person_id == me.id)
    query = mine.order_by(searches.c.times.desc(), searches.c.searched_at.desc(), searches.c.keyword)
    with site.database.read() as link:
        return [Keyword.model_validate(one) for one in link.execute(query.limit(_MOST_SHOWN))]


def forget(site: Site, me: Person) -> None:
    with site.database.write() as link:
        link.execute(delete(searches).where(searches.c.person_id == me.id))


def _holds(table: Table, keyword: str) -> ColumnElement[bool]:
    return table.c.search_text.contains(search_terms.stem(keyword), autoescape=True)


def _remember(site: Site, me: Person, sought: list[str]) -> None:
    with site.database.write() as link:
        throttling.spend(site, link, f"searches {me.id}", site.settings.actions_a_minute, MINUTE)
        for word in sought:
            key = {"person_id": me.id, "keyword": word[:_LONGEST_KEYWORD]}
            before = link.scalar(
                delete(searches).where(lookups.matching(searches, **key)).returning(searches.c.times)
            )
            link.execute(
                insert(searches).values(**key, times=(before or 0) + 1, searched_at=site.clock.now())
            )
