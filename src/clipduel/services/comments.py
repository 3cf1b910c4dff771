"""Threaded comments."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, select

from clipduel.rules import lifecycle, roles, validate
from clipduel.rules.models import Comment, Duel, Person
from clipduel.rules.refusals import Refusal
from clipduel.services import notifications, throttling
from clipduel.services.site import Site
from clipduel.store import lookups
from clipduel.store.tables import comment_likes, comments

_DEEPEST = 4
"""A reply to a comment this deep stands beside it."""
_MOST_REPLIES = 1000
"""On one page."""


def listed(site: Site, viewer: Person | None, duel_id: int, page: int = 1) -> list[Comment]:
    """The newest thread first, and its replies in the order they were written."""
    shown = select(comments).where(
        comments.c.duel_id == duel_id, lookups.not_blocked(viewer, comments.c.author_id)
    )
    with site.database.read() as link:
        lookups.visible_duel(link, viewer, duel_id)
        newest = shown.where(comments.c.parent_id.is_(None)).order_by(comments.c.id.desc())
        roots = lookups.paginate(link, newest, page, site.settings)
        below = shown.where(comments.c.root_id.in_([root.id for root in roots])).order_by(comments.c.id)
        every = _as_comments(link, viewer, [*roots, *link.execute(below.limit(_MOST_REPLIES))])
    by_id = {comment.id: comment for comment in every}
    for comment in every:
        if comment.parent_id in by_id:
            by_id[comment.parent_id].replies.append(comment)
    return every[: len(roots)]


def add(site: Site, me: Person, duel_id: int, text: str, parent_id: int | None = None) -> Comment:
    text = validate.text("text", text, site.settings.text_length, required=True)
    with site.database.write() as link:
        duel, place = lookups.visible_duel(link, me, duel_id), {}
        lifecycle.check_state(duel, *lifecycle.WAITING, *lifecycle.WATCHABLE)
        lookups.check_not_blocked(link, me, *lifecycle.sides(duel))
        throttling.spend_action(site, link, me)
        if parent_id is None:
            notifications.send_to_sides(site, link, duel, "comment", me)
        else:
            place = _reply(site, link, me, duel, parent_id)
        values = {"duel_id": duel_id, "author_id": me.id, "text": text, "created_at": site.clock.now()}
        return _get_comment(link, me, lookups.insert_row(link, comments, **values, **place))


def edit(site: Site, me: Person, comment_id: int, text: str) -> Comment:
    text = validate.text("text", text, site.settings.text_length, required=True)
    with site.database.write() as link:
        comment = _unremoved_comment(link, comment_id)
        if comment.author_id != me.id:
            raise Refusal("forbidden")
        lookups.check_not_blocked(link, me, *lifecycle.sides(lookups.visible_duel(link, me, comment.duel_id)))
        throttling.spend_action(site, link, me)
        if text != comment.text:
            lookups.update_row(link, comments, comment_id, text=text, edited_at=site.clock.now())
        return _get_comment(link, me, comment_id)


def like(site: Site, me: Person, comment_id: int, on: bool = True) -> Comment:
    with site.database.write() as link:
        comment = _unremoved_comment(link, comment_id)
        duel = lookups.visible_duel(link, me, comment.duel_id)
        lookups.check_not_blocked(link, me, lookups.person(link, comment.author_id))
        throttling.spend_action(site, link, me)
        if lookups.set_row_exists(link, comment_likes, on, person_id=me.id, comment_id=comment_id):
            lookups.increment(link, comments, comment_id, likes=1 if on else -1)
            if on and comment.author_id != me.id:
                notifications.send_about_duel(site, link, comment.author_id, "comment_like", duel, actor=me)
        return _get_comment(link, me, comment_id)


def remove(site: Site, me: Person, comment_id: int) -> Comment:
    """Its words go, and its replies stay."""
    with site.database.write() as link:
        if lookups.get_row(link, comments, comment_id).author_id != me.id:
            roles.require(me, "moderator")
        lookups.update_row(link, comments, comment_id, text="", is_removed=True)
        return _get_comment(link, me, comment_id)


def _reply(site: Site, link: Connection, me: Person, duel: Duel, parent_id: int) -> dict[str, int]:
    """Tells the parent's author, and gives the reply's place in the thread."""
    parent = _unremoved_comment(link, parent_id)
    if parent.duel_id != duel.id:
        raise Refusal("not_found")
    lookups.check_not_blocked(link, me, lookups.person(link, parent.author_id))
    if parent.author_id != me.id:
        notifications.send_about_duel(site, link, parent.author_id, "reply", duel, actor=me)
    return {
        "parent_id": parent.id if parent.depth < _DEEPEST else parent.parent_id,
        "root_id": parent.root_id or parent.id,
        "depth": min(parent.depth + 1, _DEEPEST),
    }


def _unremoved_comment(link: Connection, comment_id: int) -> Any:
    comment = lookups.get_row(link, comments, comment_id)
    if comment.is_removed:
        raise Refusal("not_found")
    return comment


def _get_comment(link: Connection, me: Person, comment_id: int) -> Comment:
    return _as_comments(link, me, [lookups.get_row(link, comments, comment_id)])[0]


def _as_comments(link: Connection, viewer: Person | None, rows: Sequence[Any]) -> list[Comment]:
    authors = lookups.persons(link, (one.author_id for one in rows))
    among = select(comment_likes.c.comment_id).where(comment_likes.c.comment_id.in_([one.id for one in rows]))
    liked = set(link.scalars(among.where(comment_likes.c.person_id == viewer.id))) if viewer else set()
    return [Comment(**one._mapping, author=authors[one.author_id], is_liked=one.id in liked) for one in rows]
