"""The JSON API. Each route hands its arguments to one service."""

from fastapi import APIRouter, Depends
from fastapi.security import HTTPBearer

from clipduel.api import accounts, admin, duels, viewers
from clipduel.web.errors import Refused

router = APIRouter(
    prefix="/api", responses={"4XX": {"model": Refused}}, dependencies=[Depends(HTTPBearer(auto_error=False))]
)
for part in (accounts, duels, viewers, admin):
    router.include_router(part.router)
