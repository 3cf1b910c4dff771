"""The recommended duels. A few short lists are read from indexes and scored, however large the site is."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Select, exists, func, or_, select, union

from clipduel.rules import ranking
from clipduel.rules.models import Duel, Person
from clipduel.rules.ranking import FeedCandidate, ViewerPreferences
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import duels, follows, hidden, reactions, searches, views

_FROM_EACH_LIST = 60
_REMEMBERED = 50
"""How many views and likes make a taste."""
_MOST_FOLLOWED = 1000
_FAVOURITES = 3
_KEYWORDS = 8
_SEARCHED_DUELS = 3000
_c = duels.c
_CANDIDATES = select(
    *(_c[name] for name in FeedCandidate._fields[:8]),
    func.coalesce(_c.started_at, _c.created_at),
    _c.views,
    _c.likes,
    _c.dislikes,
    _c.creator_star_total + _c.opponent_star_total,
    _c.creator_star_count + _c.opponent_star_count,
)


def recommended(site: Site, viewer: Person | None, page: int = 1, language: str = "") -> list[Duel]:
    """`language` stands in for that of a viewer who is not signed in."""
    start = lookups.page_offset(page, site.settings)
    with site.database.read() as link:
        taste = _preferences(link, viewer) if viewer else ViewerPreferences(language=language)
        lists = (select(one.limit(_FROM_EACH_LIST).subquery()) for one in _candidate_queries(viewer, taste))
        found = link.execute(_CANDIDATES.where(_c.id.in_(link.scalars(union(*lists)).all())))
        order = ranking.ranked(map(FeedCandidate._make, found), taste, site.clock.now(), site.settings)
        chosen = order[start : start + site.settings.page_size]
        shaped = lookups.duels_by_id(link, chosen)
    return [shaped[duel_id] for duel_id in chosen]


def _candidate_queries(viewer: Person | None, taste: ViewerPreferences) -> Iterator[Select[Any]]:
    fresh = select(_c.id).where(lookups.listable(viewer))
    if viewer:
        marked = (
            exists().where(one.c.person_id == viewer.id, one.c.duel_id == _c.id) for one in (views, hidden)
        )
        fresh = fresh.where(*(~mark for mark in marked))
    newest = fresh.order_by(_c.id.desc())
    yield newest
    yield fresh.order_by(_c.views.desc(), _c.id.desc())
    yield newest.where(_c.state == "live")
    yield newest.where(_c.language == taste.language)
    if taste.country:
        yield newest.where(_c.country == taste.country)
    for category, _ in Counter(taste.categories).most_common(_FAVOURITES):
        yield newest.where(_c.category == category)
    if followed := sorted(taste.followed)[-_MOST_FOLLOWED:]:
        # Ordered by id, PostgreSQL would walk the whole table instead of these people's duels.
        for side in (_c.creator_id, _c.opponent_id):
            yield fresh.where(side.in_(followed)).order_by(_c.created_at.desc())
    if taste.keywords:
        last = select(func.max(duels.alias().c.id)).scalar_subquery()
        matches = (_c.search_text.contains(word, autoescape=True) for word in taste.keywords)
        yield newest.where(_c.id > last - _SEARCHED_DUELS, or_(*matches))


def _preferences(link: Connection, viewer: Person) -> ViewerPreferences:
    sought = select(searches.c.keyword, searches.c.times).where(searches.c.person_id == viewer.id)
    sought = sought.order_by(searches.c.times.desc(), searches.c.searched_at.desc()).limit(_KEYWORDS)
    liked = (
        select(_c.category).join(reactions).where(lookups.matching(reactions, person_id=viewer.id, value=1))
    )
    liked = liked.order_by(reactions.c.duel_id.desc()).limit(_REMEMBERED)
    seen = _CANDIDATES.join(views).where(views.c.person_id == viewer.id).order_by(views.c.seen_at.desc())
    watched = [FeedCandidate._make(one) for one in link.execute(seen.limit(_REMEMBERED))]
    return ViewerPreferences(
        language=viewer.language,
        country=viewer.country,
        followed=frozenset(link.scalars(select(follows.c.other_id).where(follows.c.person_id == viewer.id))),
        categories=ranking.scaled_to_largest(
            Counter([*link.scalars(liked), *(one.category for one in watched)])
        ),
        keywords=ranking.scaled_to_largest({one.keyword: one.times for one in link.execute(sought)}),
        watched_people=frozenset(side for one in watched for side in (one.creator_id, one.opponent_id)),
        watched_subcategories=frozenset(one.subcategory for one in watched) - {""},
        watched_fragments=frozenset().union(*(ranking.title_trigrams(one.search_text) for one in watched)),
    )
