"""The one place where HTTP answers become remedies."""

from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import Any

from requests import Response

from clipferry.domain.problems import accounts, uploads
from clipferry.engine.platform import PlatformError, Remedy


class YouTubeError(PlatformError):
    """Its `reason` is one of Google's, such as "playlistNotFound"."""


_BY_REASON = {
    "insufficientPermissions": (Remedy.SIGN_IN, accounts.PERMISSION_UNTICKED),
    "youtubeSignupRequired": (Remedy.SIGN_IN, accounts.NO_YOUTUBE_CHANNEL),
    "invalid_grant": (Remedy.SIGN_IN, accounts.SIGNED_OUT),
    "invalid_client": (Remedy.SIGN_IN, accounts.CLIENT_DEAD),
    "deleted_client": (Remedy.SIGN_IN, accounts.CLIENT_DEAD),
    "unauthorized_client": (Remedy.SIGN_IN, accounts.CLIENT_DEAD),
    "quotaExceeded": (Remedy.PARK_UNITS, accounts.QUOTA_EXCEEDED),
    "accessNotConfigured": (Remedy.ENABLE_API, accounts.API_DISABLED),
    "uploadLimitExceeded": (Remedy.PARK_CHANNEL, accounts.QUOTA_EXCEEDED),
    "authenticatedUserAccountSuspended": (Remedy.AWAIT_REINSTATEMENT, accounts.SUSPENDED),
    "authenticatedUserAccountClosed": (Remedy.AWAIT_REINSTATEMENT, accounts.SUSPENDED),
    "channelSuspended": (Remedy.AWAIT_REINSTATEMENT, accounts.SUSPENDED),
    "authenticatedUserNotChannel": (Remedy.SIGN_IN, accounts.NO_YOUTUBE_CHANNEL),
    "invalidTitle": (Remedy.FIX_CLIP, uploads.REFUSED_TITLE),
    "invalidDescription": (Remedy.FIX_CLIP, uploads.REFUSED_DESCRIPTION),
    "invalidTags": (Remedy.FIX_CLIP, uploads.REFUSED_TAGS),
    "invalidCategoryId": (Remedy.FIX_CLIP, uploads.REFUSED_CATEGORY),
    "invalidPublishAt": (Remedy.FIX_CLIP, uploads.REFUSED_TIME),
    "invalidVideoMetadata": (Remedy.FIX_CLIP, uploads.REFUSED_VIDEO),
    "forbiddenPrivacySetting": (Remedy.FIX_CLIP, uploads.REFUSED_PRIVACY),
    "rateLimitExceeded": (Remedy.RETRY, uploads.RATE_LIMITED),
    "userRateLimitExceeded": (Remedy.RETRY, uploads.RATE_LIMITED),
    "SERVICE_UNAVAILABLE": (Remedy.RETRY, uploads.SERVER_BUSY),
    "playlistNotFound": (Remedy.RETRY, uploads.SERVER_BUSY),
}
_NETWORK_WANTS_LOGIN = (407, 511)
_PASSING = (408, 500, 502, 503, 504)
_OF_A_FRESH_VIDEO = ("videoNotFound", "processingFailure")


def check(response: Response, *, on_session: bool = False) -> None:
    """Raises unless this is a good answer, and YouTube's own."""
    status, body = response.status_code, json_of(response)
    if (status == 308 and on_session) or (status < 300 and (body is not None or not response.content)):
        return
    if status < 400 or status in _NETWORK_WANTS_LOGIN:
        raise YouTubeError(Remedy.WAIT_FOR_NETWORK, uploads.PORTAL())

    reason, message = _explanation(body)
    if status == 429 and "per day" in message:
        remedy = Remedy.PARK_UPLOADS if "upload" in message.lower() else Remedy.PARK_UNITS
        kind = accounts.QUOTA_EXCEEDED
    elif reason in _BY_REASON and status < 500:
        remedy, kind = _BY_REASON[reason]
    elif status == 401:
        remedy, kind = Remedy.REFRESH_TOKEN, accounts.SIGNED_OUT
    elif on_session and status in (404, 410):
        remedy, kind = Remedy.RESTART_SESSION, uploads.SESSION_EXPIRED
    elif status == 429:
        remedy, kind = Remedy.RETRY, uploads.RATE_LIMITED
    elif on_session and status not in _PASSING:
        remedy, kind = Remedy.DOUBT_SESSION, uploads.SESSION_EXPIRED
    elif reason in _OF_A_FRESH_VIDEO and status < 500:
        remedy, kind = Remedy.AWAIT_VIDEO, uploads.REFUSED_VIDEO
    elif status >= 500 or status == 408 or (body is None and status != 413):
        remedy, kind = Remedy.RETRY, uploads.SERVER_BUSY
    else:
        remedy, kind = Remedy.GIVE_UP, uploads.REFUSED_VIDEO
    problem = kind(status=status, reason=reason or str(status))
    raise YouTubeError(remedy, problem, status, reason, retry_after(response))


def nonsense(response: Response) -> YouTubeError:
    """For a good status whose headers or body lack what they must have."""
    return YouTubeError(Remedy.RETRY, uploads.SERVER_BUSY(status=response.status_code), response.status_code)


def json_of(response: Response) -> dict[str, Any] | None:
    with suppress(ValueError):
        body = response.json()
        return body if isinstance(body, dict) else None
    return None


def server_time(response: Response) -> datetime | None:
    return _http_date(response.headers.get("Date", ""))


def retry_after(response: Response) -> float | None:
    value = response.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value)
    until, now = _http_date(value), server_time(response)
    return max(0, (until - now).total_seconds()) if until and now else None


def _http_date(text: str) -> datetime | None:
    with suppress(ValueError):
        parsed = parsedate_to_datetime(text)
        return parsed if parsed.tzinfo else None
    return None


def _explanation(body: dict[str, Any] | None) -> tuple[str, str]:
    match body:
        case {"error": str(reason)}:
            return reason, ""
        case {"error": {"errors": [{"reason": str(reason)} as first, *_]} as error}:
            return reason, f"{error.get('message', '')} {first.get('message', '')}"
        case {"error": {"message": str(message)}}:
            return "", message
    return "", ""
