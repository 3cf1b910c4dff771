"""Queries that many services share, and the conversion of rows to models."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import (
    ColumnElement,
    CompoundSelect,
    Connection,
    Table,
    and_,
    delete,
    insert,
    select,
    true,
    update,
)

from clipduel.rules import roles, validate
from clipduel.rules.lifecycle import side_of
from clipduel.rules.models import SIDES, Duel, Person
from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import Settings
from clipduel.store.tables import blocks, duels, people

_LAST_PAGE = 10_000


def get_row(link: Connection, table: Table, row_id: int) -> Any:
    """The row with this id. Refuses with `not_found` if there is none."""
    is_possible = isinstance(row_id, int) and 0 < row_id <= validate.LARGEST
    found = link.execute(select(table).where(table.c.id == row_id)).first() if is_possible else None
    if found is None:
        raise Refusal("not_found")
    return found


def insert_row(link: Connection, table: Table, /, **values: object) -> int:
    """Inserts a row, and gives its id."""
    return int(link.execute(insert(table).values(values).returning(table.c.id)).scalar_one())


def update_row(link: Connection, table: Table, row_id: int, /, **values: object) -> None:
    link.execute(update(table).where(table.c.id == row_id).values(values))


def increment(link: Connection, table: Table, row_id: int, /, **amounts: int) -> None:
    update_row(link, table, row_id, **{name: table.c[name] + amount for name, amount in amounts.items()})


def matching(table: Table, /, **values: object) -> ColumnElement[bool]:
    """The condition that each named column has its value."""
    return and_(*(table.c[name] == value for name, value in values.items()))


def find_row(link: Connection, table: Table, /, **values: object) -> Any:
    """A row with these values, or None."""
    return link.execute(select(table).where(matching(table, **values)).limit(1)).first()


def set_row_exists(link: Connection, table: Table, on: bool, /, **key: object) -> bool:
    """Inserts or deletes the row, and says whether that was a change."""
    if (find_row(link, table, **key) is not None) == on:
        return False
    link.execute(insert(table).values(key) if on else delete(table).where(matching(table, **key)))
    return True


def paginate(link: Connection, query: Any, page: int, settings: Settings) -> Sequence[Any]:
    return link.execute(query.limit(settings.page_size).offset(page_offset(page, settings))).all()


def page_offset(page: int, settings: Settings) -> int:
    return (validate.integer("page", page, 1, _LAST_PAGE) - 1) * settings.page_size


def as_person(found: Any, *, unmasked: bool = False) -> Person:
    """A suspended person's name, bio and picture are masked, unless staff ask for them."""
    values = dict(found._mapping, average_stars=_average(found.star_total, found.star_count))
    if found.is_suspended and not unmasked:
        values |= {"display_name": f"member-{found.id}", "bio": "", "avatar_version": 0, "is_masked": True}
    return Person(**values)


def find_account(link: Connection, name_or_email: str) -> Any:
    """The row of `people` that a sign-in form names, or None."""
    name = name_or_email.lower().removeprefix("@")
    return find_row(link, people, **{"email" if "@" in name else "username": name})


def person(link: Connection, person_id: int) -> Person:
    return as_person(get_row(link, people, person_id))


def person_by_username(link: Connection, username: str, *, unmasked: bool = False) -> Person:
    name = username.strip().removeprefix("@").lower()
    found = find_row(link, people, username=name) if re.fullmatch("[a-z0-9_-]{1,40}", name) else None
    if found is None:
        raise Refusal("not_found")
    return as_person(found, unmasked=unmasked)


def persons(link: Connection, ids: Iterable[int | None], *, unmasked: bool = False) -> dict[int, Person]:
    found = link.execute(select(people).where(people.c.id.in_(set(ids) - {None})))
    return {one.id: as_person(one, unmasked=unmasked) for one in found}


def as_duels(link: Connection, rows: Sequence[Any]) -> list[Duel]:
    sides = persons(link, (side for one in rows for side in (one.creator_id, one.opponent_id)))

    def shaped(one: Any) -> Duel:
        stars = {
            f"{side}_stars": _average(one[f"{side}_star_total"], one[f"{side}_star_count"]) for side in SIDES
        }
        return Duel(**one, **stars, creator=sides[one["creator_id"]], opponent=sides.get(one["opponent_id"]))

    return [shaped(one._mapping) for one in rows]


def duel(link: Connection, duel_id: int) -> Duel:
    return as_duels(link, [get_row(link, duels, duel_id)])[0]


def duels_by_id(link: Connection, ids: Iterable[int]) -> dict[int, Duel]:
    return {
        one.id: one for one in as_duels(link, link.execute(select(duels).where(duels.c.id.in_(ids))).all())
    }


def visible_duel(link: Connection, viewer: Person | None, duel_id: int) -> Duel:
    """The duel, unless it is taken down and the viewer is neither staff nor a side."""
    found = duel(link, duel_id)
    if found.is_taken_down and not (viewer and (roles.has(viewer, "moderator") or side_of(found, viewer.id))):
        raise Refusal("not_found")
    return found


def involving(person_id: int) -> ColumnElement[bool]:
    """The condition that the person is a side of the duel."""
    return (duels.c.creator_id == person_id) | (duels.c.opponent_id == person_id)


def _blocked_with(person_id: int) -> CompoundSelect[Any]:
    blocked = select(blocks.c.other_id).where(blocks.c.person_id == person_id)
    return blocked.union_all(select(blocks.c.person_id).where(blocks.c.other_id == person_id))


def not_blocked(viewer: Person | None, column: ColumnElement[Any]) -> ColumnElement[bool]:
    return column.is_(None) | column.not_in(_blocked_with(viewer.id)) if viewer else true()


def check_not_blocked(link: Connection, me: Person, *others: Person) -> None:
    if {other.id for other in others} & set(link.scalars(_blocked_with(me.id))):
        raise Refusal("blocked")


def listable(viewer: Person | None) -> ColumnElement[bool]:
    """The duels that may stand in this viewer's lists. Without a viewer, no block applies."""
    return and_(
        duels.c.state != "cancelled",
        ~duels.c.is_taken_down,
        not_blocked(viewer, duels.c.creator_id),
        not_blocked(viewer, duels.c.opponent_id),
    )


def _average(total: int, count: int) -> float | None:
    return total / count if count else None
