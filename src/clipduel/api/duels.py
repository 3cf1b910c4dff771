"""A duel's life."""

from fastapi import APIRouter

from clipduel.api import bodies
from clipduel.rules.shapes import Duel, Offer
from clipduel.services import duels, live, offers
from clipduel.web.visitors import Me, TheSite, Viewer

router = APIRouter(tags=["duels"])


@router.post("/duels", status_code=201)
def create_duel(site: TheSite, me: Me, body: bodies.NewDuel) -> Duel:
    return duels.create(site, me, **body.model_dump(exclude={"country"}), country=body.country or None)


@router.get("/duels")
def list_duels(
    site: TheSite, viewer: Viewer, state: str = "", category: str = "", username: str = "", page: int = 1
) -> list[Duel]:
    return duels.listed(site, viewer, state=state, category=category, username=username, page=page)


@router.get("/duels/{duel_id}")
def get_duel(site: TheSite, viewer: Viewer, duel_id: int) -> Duel:
    return duels.get(site, viewer, duel_id)


@router.post("/duels/{duel_id}/cancel")
def cancel(site: TheSite, me: Me, duel_id: int) -> Duel:
    return duels.cancel(site, me, duel_id)


@router.put("/duels/{duel_id}/live-stream")
def set_live_stream(site: TheSite, me: Me, duel_id: int, body: bodies.LiveStream) -> Duel:
    return duels.set_live_stream(site, me, duel_id, body.stream_id)


@router.post("/duels/{duel_id}/requests", status_code=201)
def ask_to_join(site: TheSite, me: Me, duel_id: int, body: bodies.Asking) -> Offer:
    return offers.ask(site, me, duel_id, body.message)


@router.post("/duels/{duel_id}/invitations", status_code=201)
def invite(site: TheSite, me: Me, duel_id: int, body: bodies.Inviting) -> Offer:
    return offers.invite(site, me, duel_id, body.username, body.message)


@router.get("/offers")
def list_offers(site: TheSite, me: Me, page: int = 1) -> list[Offer]:
    return offers.listed(site, me, page)


@router.post("/offers/{offer_id}/accept")
def accept(site: TheSite, me: Me, offer_id: int) -> Duel:
    return offers.accept(site, me, offer_id)


@router.post("/offers/{offer_id}/decline", status_code=204)
def decline(site: TheSite, me: Me, offer_id: int) -> None:
    offers.decline(site, me, offer_id)


@router.post("/duels/{duel_id}/agree")
def agree_to_publication(site: TheSite, me: Me, duel_id: int) -> Duel:
    return live.agree(site, me, duel_id)


@router.post("/duels/{duel_id}/start")
def start(site: TheSite, me: Me, duel_id: int) -> Duel:
    return live.start(site, me, duel_id)


@router.post("/duels/{duel_id}/heartbeat")
def heartbeat(site: TheSite, me: Me, duel_id: int) -> Duel:
    return live.beat(site, me, duel_id)


@router.post("/duels/{duel_id}/end")
def end(site: TheSite, me: Me, duel_id: int) -> Duel:
    return live.end(site, me, duel_id)
