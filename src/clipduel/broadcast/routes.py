"""The broadcast's part of the JSON API."""

from functools import partial
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, Path, Request, Response
from fastapi.responses import FileResponse
from fastapi.security import HTTPBearer

from clipduel.broadcast import ingest, playback
from clipduel.web.auth import CurrentSite, CurrentUser, viewer_of
from clipduel.web.errors import Refused

Side = Literal["creator", "opponent"]
Whole = Annotated[int, Path(ge=0, lt=2**31)]
_CHUNK = "/chunks/{side}/{take}/{number}"
_VIDEO = {kind: {"schema": {"type": "string", "format": "binary"}} for kind in ("video/webm", "video/mp4")}

router = APIRouter(
    prefix="/api/duels/{duel_id}",
    tags=["broadcast"],
    responses={"4XX": {"model": Refused}},
    dependencies=[Depends(HTTPBearer(auto_error=False))],
)


def add_broadcast(app: FastAPI) -> None:
    app.state.broadcast_cache = playback.BroadcastCache(app.state.site)
    app.include_router(router)


async def _body(request: Request) -> bytes:
    return await request.body()


@router.get("/broadcast")
async def get_broadcast(request: Request, duel_id: int) -> playback.Broadcast:
    cache: playback.BroadcastCache = request.app.state.broadcast_cache
    return await cache.get(duel_id, partial(viewer_of, request))


@router.put(_CHUNK, status_code=204, openapi_extra={"requestBody": {"content": _VIDEO}})
def send_chunk(
    *,
    request: Request,
    site: CurrentSite,
    me: CurrentUser,
    duel_id: int,
    side: Side,
    take: Whole,
    number: Whole,
    seconds: float,
    data: Annotated[bytes, Depends(_body)],
    is_last: bool = False,
) -> None:
    """`take` is the duel's millisecond at which the recorder started. `seconds` is how long it has run."""
    media_type = request.headers.get("content-type", "")
    chunk = ingest.Chunk(
        side=side,
        take=take,
        number=number,
        seconds=seconds,
        is_last=is_last,
        media_type=media_type,
        data=data,
    )
    ingest.receive_chunk(site, me, duel_id, chunk)


@router.get(_CHUNK, response_class=Response)
async def get_chunk(*, request: Request, duel_id: int, side: Side, take: Whole, number: Whole) -> Response:
    await get_broadcast(request, duel_id)  # Refuses whoever may not see the duel.
    data = await request.app.state.broadcast_cache.read_chunk(duel_id, side, take, number)
    return Response(data, media_type="application/octet-stream", headers={"Cache-Control": "no-store"})


@router.get("/recording", response_class=FileResponse)
def get_recording(request: Request, site: CurrentSite, duel_id: int) -> FileResponse:
    file = playback.recording_file(site, partial(viewer_of, request), duel_id)
    return FileResponse(file, media_type="video/mp4")
