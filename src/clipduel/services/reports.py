"""Reports of duels, comments and people. Staff never see a report about themselves."""

from typing import Any

from sqlalchemy import ColumnElement, Connection, or_, select

from clipduel.rules import lifecycle, roles, validate
from clipduel.rules.models import REPORTABLE, Person, Report
from clipduel.rules.refusals import Refusal
from clipduel.services import throttling
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import comments, duels, reports


def submit(site: Site, me: Person, kind: str, target_id: int, reason: str) -> None:
    """Each new reason is a report of its own. Only an exact repeat of an open one adds nothing."""
    kind = validate.choice("kind", kind, REPORTABLE)
    reason = validate.text("reason", reason, site.settings.message_length, required=True)
    with site.database.write() as link:
        excerpt, path = _excerpt_and_path(link, kind, target_id)
        throttling.spend_action(site, link, me)
        values = {"reporter_id": me.id, "kind": kind, "target_id": target_id, "reason": reason}
        if not lookups.find_row(link, reports, **values, excerpt=excerpt, closed_at=None):
            lookups.insert_row(
                link, reports, **values, excerpt=excerpt, link=path, created_at=site.clock.now()
            )


def listed(site: Site, me: Person, page: int = 1, *, is_closed: bool = False) -> list[Report]:
    """The open ones, oldest first; or the closed ones, last closed first."""
    roles.require(me, "moderator")
    query, closed_at = select(reports).where(~_is_about(me)), reports.c.closed_at
    if is_closed:
        query = query.where(closed_at.is_not(None)).order_by(closed_at.desc(), reports.c.id.desc())
    else:
        query = query.where(closed_at.is_(None)).order_by(reports.c.id)
    with site.database.read() as link:
        return [_report(link, one) for one in lookups.paginate(link, query, page, site.settings)]


def close(site: Site, me: Person, report_id: int) -> None:
    roles.require(me, "moderator")
    with site.database.write() as link:
        report = lookups.get_row(link, reports, report_id)
        if me.id in _subject_ids(link, report):
            raise Refusal("not_found")
        if report.closed_at is None:
            lookups.update_row(link, reports, report_id, closed_at=site.clock.now(), closed_by=me.id)


def _is_about(person: Person) -> ColumnElement[bool]:
    targets = {
        "person": reports.c.target_id == person.id,
        "comment": reports.c.target_id.in_(select(comments.c.id).where(comments.c.author_id == person.id)),
        "duel": reports.c.target_id.in_(select(duels.c.id).where(lookups.involving(person.id))),
    }
    return or_(*((reports.c.kind == kind) & is_theirs for kind, is_theirs in targets.items()))


def _subject_ids(link: Connection, report: Any) -> list[int]:
    if report.kind == "person":
        return [report.target_id]
    if report.kind == "comment":
        return [lookups.get_row(link, comments, report.target_id).author_id]
    return [side.id for side in lifecycle.sides(lookups.duel(link, report.target_id))]


def _report(link: Connection, row: Any) -> Report:
    subject_ids = _subject_ids(link, row)
    persons = lookups.persons(link, [row.reporter_id, row.closed_by, *subject_ids], unmasked=True)
    return Report(
        **dict(row._mapping, closed_by=persons.get(row.closed_by)),
        reporter=persons[row.reporter_id],
        subjects=[persons[one] for one in subject_ids],
    )


def _excerpt_and_path(link: Connection, kind: str, target_id: int) -> tuple[str, str]:
    """The reported words as they are now, and where they are."""
    if kind == "person":
        person = lookups.person(link, target_id)
        return f"{person.display_name}\n{person.bio}".strip(), f"/people/{person.username}"
    if kind == "comment":
        comment = lookups.get_row(link, comments, target_id)
        return comment.text, f"/duels/{comment.duel_id}"
    return lookups.duel(link, target_id).title, f"/duels/{target_id}"
