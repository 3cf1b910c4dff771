"""Finding, watching and judging duels."""

from fastapi import APIRouter

from clipduel.api import bodies
from clipduel.rules.models import Comment, Duel, Found, Impression, Keyword, Rating, Standing
from clipduel.services import advertising, comments, feed, ratings, reports, search, viewing
from clipduel.web.auth import CurrentSite, CurrentUser, OptionalUser

router = APIRouter(tags=["viewers"])


@router.get("/feed")
def recommended(site: CurrentSite, viewer: OptionalUser, page: int = 1) -> list[Duel]:
    return feed.recommended(site, viewer, page)


@router.get("/search")
def find(site: CurrentSite, viewer: OptionalUser, query: str, page: int = 1) -> Found:
    return search.find(site, viewer, query, page)


@router.get("/me/searches")
def list_keywords(site: CurrentSite, me: CurrentUser) -> list[Keyword]:
    return search.keywords(site, me)


@router.delete("/me/searches", status_code=204)
def forget_keywords(site: CurrentSite, me: CurrentUser) -> None:
    search.forget(site, me)


@router.get("/me/hidden")
def list_hidden(site: CurrentSite, me: CurrentUser, page: int = 1) -> list[Duel]:
    return viewing.hidden_duels(site, me, page)


@router.get("/duels/{duel_id}/standing")
def standing(site: CurrentSite, viewer: OptionalUser, duel_id: int) -> Standing:
    return viewing.standing(site, viewer, duel_id)


@router.put("/duels/{duel_id}/view", status_code=204)
def watch(site: CurrentSite, me: CurrentUser, duel_id: int, body: bodies.View) -> None:
    viewing.watch(site, me, duel_id, body.seconds, body.is_finished)


@router.put("/duels/{duel_id}/reaction", status_code=204)
def react(site: CurrentSite, me: CurrentUser, duel_id: int, body: bodies.Reaction) -> None:
    viewing.react(site, me, duel_id, body.value)


@router.put("/duels/{duel_id}/hidden", status_code=204)
def hide(site: CurrentSite, me: CurrentUser, duel_id: int, body: bodies.Switch) -> None:
    viewing.hide(site, me, duel_id, body.on)


@router.get("/duels/{duel_id}/comments")
def list_comments(site: CurrentSite, viewer: OptionalUser, duel_id: int, page: int = 1) -> list[Comment]:
    return comments.listed(site, viewer, duel_id, page)


@router.post("/duels/{duel_id}/comments", status_code=201)
def add_comment(site: CurrentSite, me: CurrentUser, duel_id: int, body: bodies.NewComment) -> Comment:
    return comments.add(site, me, duel_id, body.text, body.parent_id)


@router.patch("/comments/{comment_id}")
def edit_comment(site: CurrentSite, me: CurrentUser, comment_id: int, body: bodies.Words) -> Comment:
    return comments.edit(site, me, comment_id, body.text)


@router.put("/comments/{comment_id}/like")
def like_comment(site: CurrentSite, me: CurrentUser, comment_id: int, body: bodies.Switch) -> Comment:
    return comments.like(site, me, comment_id, body.on)


@router.delete("/comments/{comment_id}")
def remove_comment(site: CurrentSite, me: CurrentUser, comment_id: int) -> Comment:
    return comments.remove(site, me, comment_id)


@router.get("/duels/{duel_id}/ratings")
def list_ratings(site: CurrentSite, viewer: OptionalUser, duel_id: int, page: int = 1) -> list[Rating]:
    return ratings.listed(site, viewer, duel_id, page)


@router.post("/duels/{duel_id}/ratings", status_code=204)
def rate(site: CurrentSite, me: CurrentUser, duel_id: int, body: bodies.Stars) -> None:
    ratings.rate(site, me, duel_id, body.side, body.stars, body.remark)


@router.post("/duels/{duel_id}/impression")
def show_advertisement(site: CurrentSite, me: CurrentUser, duel_id: int) -> Impression | None:
    return advertising.show(site, me, duel_id)


@router.post("/impressions/{impression_id}/click")
def click(site: CurrentSite, me: CurrentUser, impression_id: int) -> dict[str, str]:
    return {"url": advertising.click(site, me, impression_id)}


@router.post("/reports", status_code=204)
def report(site: CurrentSite, me: CurrentUser, body: bodies.NewReport) -> None:
    reports.submit(site, me, body.kind, body.target_id, body.reason)
