"""How long a refresh token has left."""

from datetime import timedelta

from clipferry.domain.channel import OAuthClient
from clipferry.youtube import remedies
from clipferry.youtube.remedies import YouTubeError
from clipferry.youtube.transport import HttpTransport


def life_left(client: OAuthClient, refresh_token: str, transport: HttpTransport) -> timedelta | None:
    """How long a sign-in will last, if Google says. Its silence proves nothing."""
    form = {"grant_type": "refresh_token", "refresh_token": refresh_token}
    try:
        response = transport.request(
            "POST", client.token_uri, form | client.model_dump(include={"client_id", "client_secret"})
        )
    except YouTubeError:
        return None
    return stated_life(remedies.json_of(response))


def stated_life(token_answer: object) -> timedelta | None:
    match token_answer:
        case {"refresh_token_expires_in": int(seconds)} if 0 < seconds < 2**31:
            return timedelta(seconds=seconds)
    return None
