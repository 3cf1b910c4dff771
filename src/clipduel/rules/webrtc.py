"""What the two sides' browsers need to set up a WebRTC call."""

import base64
import hmac
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from clipduel.rules.settings import Settings


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", use_attribute_docstrings=True)


class IceCandidate(_Strict):
    candidate: Annotated[str, Field(max_length=500)]
    sdp_mid: Annotated[str, Field(max_length=32)]


class Signal(_Strict):
    """One side's whole part in setting up a call: the creator's offer, or the opponent's answer."""

    call_id: Annotated[str, Field(max_length=64)]
    """Chosen by the creator for each attempt, and repeated in the answer."""
    sdp: Annotated[str, Field(max_length=32_000)]
    candidates: Annotated[list[IceCandidate], Field(max_length=100)]


class IceServer(BaseModel):
    urls: list[str]
    username: str = ""
    credential: str = ""


def ice_servers(settings: Settings, person_id: int, now: float) -> list[IceServer]:
    """The STUN and TURN servers, with a TURN password that expires (coturn's `use-auth-secret`)."""
    servers = [IceServer(urls=settings.stun_urls.split())] if settings.stun_urls else []
    if settings.turn_urls:
        username = f"{int(now + settings.removal_seconds + settings.duel_seconds)}:{person_id}"
        digest = hmac.digest(settings.turn_secret.get_secret_value().encode(), username.encode(), "sha1")
        credential = base64.b64encode(digest).decode()
        servers.append(IceServer(urls=settings.turn_urls.split(), username=username, credential=credential))
    return servers
