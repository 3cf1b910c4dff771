"""Routes that create, arrange, start and end duels."""

from fastapi import APIRouter

from clipduel.api import bodies
from clipduel.rules.models import Duel, Offer
from clipduel.services import duels, live, offers
from clipduel.web.auth import CurrentSite, CurrentUser, OptionalUser

router = APIRouter(tags=["duels"])


@router.post("/duels", status_code=201)
def create_duel(site: CurrentSite, me: CurrentUser, body: bodies.NewDuel) -> Duel:
    return duels.create(site, me, **body.model_dump(exclude={"country"}), country=body.country or None)


@router.get("/duels")
def list_duels(
    site: CurrentSite,
    viewer: OptionalUser,
    state: str = "",
    category: str = "",
    username: str = "",
    page: int = 1,
) -> list[Duel]:
    return duels.listed(site, viewer, state=state, category=category, username=username, page=page)


@router.get("/duels/{duel_id}")
def get_duel(site: CurrentSite, viewer: OptionalUser, duel_id: int) -> Duel:
    return duels.get(site, viewer, duel_id)


@router.post("/duels/{duel_id}/cancel")
def cancel(site: CurrentSite, me: CurrentUser, duel_id: int) -> Duel:
    return duels.cancel(site, me, duel_id)


@router.put("/duels/{duel_id}/live-stream")
def set_live_stream(site: CurrentSite, me: CurrentUser, duel_id: int, body: bodies.LiveStream) -> Duel:
    return duels.set_live_stream(site, me, duel_id, body.stream_id)


@router.post("/duels/{duel_id}/requests", status_code=201)
def ask_to_join(site: CurrentSite, me: CurrentUser, duel_id: int, body: bodies.Asking) -> Offer:
    return offers.ask(site, me, duel_id, body.message)


@router.post("/duels/{duel_id}/invitations", status_code=201)
def invite(site: CurrentSite, me: CurrentUser, duel_id: int, body: bodies.Inviting) -> Offer:
    return offers.invite(site, me, duel_id, body.username, body.message)


@router.get("/offers")
def list_offers(site: CurrentSite, me: CurrentUser, page: int = 1) -> list[Offer]:
    return offers.listed(site, me, page)


@router.post("/offers/{offer_id}/accept")
def accept(site: CurrentSite, me: CurrentUser, offer_id: int) -> Duel:
    return offers.accept(site, me, offer_id)


@router.post("/offers/{offer_id}/decline", status_code=204)
def decline(site: CurrentSite, me: CurrentUser, offer_id: int) -> None:
    offers.decline(site, me, offer_id)


@router.post("/duels/{duel_id}/agree")
def agree_to_publication(site: CurrentSite, me: CurrentUser, duel_id: int) -> Duel:
    return live.agree(site, me, duel_id)


@router.post("/duels/{duel_id}/start")
def start(site: CurrentSite, me: CurrentUser, duel_id: int) -> Duel:
    return live.start(site, me, duel_id)


@router.post("/duels/{duel_id}/heartbeat")
def heartbeat(site: CurrentSite, me: CurrentUser, duel_id: int) -> Duel:
    return live.heartbeat(site, me, duel_id)


@router.post("/duels/{duel_id}/end")
def end(site: CurrentSite, me: CurrentUser, duel_id: int) -> Duel:
    return live.end(site, me, duel_id)
