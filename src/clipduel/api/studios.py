"""Presence in the studio, and WebRTC signalling."""

from typing import Annotated

from fastapi import APIRouter, Path

from clipduel.api.bodies import Body
from clipduel.rules.webrtc import Signal
from clipduel.services import studios
from clipduel.web.auth import CurrentSite, CurrentUser

router = APIRouter(tags=["duels"])

Tab = Annotated[str, Path(pattern=r"^[A-Za-z0-9-]{1,64}$", description="A random id of the browser tab.")]


class StudioUpdate(Body):
    has_camera: bool = True
    takes_over: bool = False
    """Takes the studio from any other tab of the same side."""
    signal: Signal | None = None


@router.put("/duels/{duel_id}/studio/{tab}")
def sync_studio(
    site: CurrentSite, me: CurrentUser, duel_id: int, tab: Tab, body: StudioUpdate
) -> studios.StudioStatus:
    """Repeat it every few seconds to stay present."""
    return studios.sync(site, me, duel_id, tab, **dict(body))


@router.delete("/duels/{duel_id}/studio/{tab}", status_code=204)
def leave_studio(site: CurrentSite, me: CurrentUser, duel_id: int, tab: Tab) -> None:
    studios.leave(site, me, duel_id, tab)
