"""The JSON API. Each route hands its arguments to one service."""

from fastapi import APIRouter, Depends
from fastapi.security import HTTPBearer

from clipduel.api import accounts, admin, duels, studios, viewers
from clipduel.web.errors import Refused

GUIDE = (
    "`POST /api/people` signs up, and `POST /api/sessions` gives a token for `Authorization: Bearer`. "
    "Times are seconds since 1970, and money is cents. "
    "A refusal is a 4xx that names its cause, and changes nothing.\n\n"
    "A duel: create it, accept a request or an invitation, let both sides agree, and start it "
    "while the other side is present: it has just sent a heartbeat, or synced its studio. "
    "Each side then sends chunks and heartbeats until the end."
)

router = APIRouter(
    prefix="/api", responses={"4XX": {"model": Refused}}, dependencies=[Depends(HTTPBearer(auto_error=False))]
)
for part in (accounts, duels, studios, viewers, admin):
    router.include_router(part.router)
