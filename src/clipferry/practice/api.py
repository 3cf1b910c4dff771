"""Routes each request to its call: through the faults, then the token, the account and the quota."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from email.message import Message

from clipferry.practice import attachments, downloads, faults, oauth, pages, playlists, quota, uploads, videos
from clipferry.practice.http_messages import ErrorReply, HangUp, Reply, Request, html_reply, refusal
from clipferry.practice.identity import CONSENT_PATH, TOKEN_PATH
from clipferry.practice.records import ServerState
from clipferry.practice.values import is_loopback

Handler = Callable[[ServerState, Request], Reply]

_MAX_CONTENT = 50 * 2**20
_LOGGED_REQUESTS = 5000
_API, _UPLOAD = "/youtube/v3/", "/upload/youtube/v3/"
_SEND = "upload.send"


@dataclass(frozen=True)
class _Call:
    name: str
    handler: Handler
    units: int = 0
    uploads: int = 0


_CALLS = {
    ("POST", TOKEN_PATH): _Call("token", oauth.token),
    ("POST", "/revoke"): _Call("revoke", oauth.revoke),
    ("POST", _UPLOAD + "videos"): _Call("videos.insert", uploads.open_session, uploads=1),
    ("PUT", _UPLOAD + "videos"): _Call("upload.query", uploads.query),
    ("GET", _API + "channels"): _Call("channels.list", videos.list_channels, 1),
    ("GET", _API + "videos"): _Call("videos.list", videos.list_videos, 1),
    ("GET", _API + "videos:batchGetStats"): _Call("videos.batchGetStats", videos.list_statistics),
    ("PUT", _API + "videos"): _Call("videos.update", videos.update, 50),
    ("DELETE", _API + "videos"): _Call("videos.delete", videos.delete, 50),
    ("POST", _UPLOAD + "thumbnails/set"): _Call("thumbnails.set", attachments.set_thumbnail, 50),
    ("GET", _API + "captions"): _Call("captions.list", attachments.list_captions, 50),
    ("POST", _UPLOAD + "captions"): _Call("captions.insert", attachments.insert_caption, 400),
    ("GET", _API + "playlists"): _Call("playlists.list", playlists.list_playlists, 1),
    ("POST", _API + "playlists"): _Call("playlists.insert", playlists.insert_playlist, 50),
    ("GET", _API + "playlistItems"): _Call("playlistItems.list", playlists.list_items, 1),
    ("POST", _API + "playlistItems"): _Call("playlistItems.insert", playlists.insert_item, 50),
    ("DELETE", _API + "playlistItems"): _Call("playlistItems.delete", playlists.delete_item, 50),
    ("GET", _API + "commentThreads"): _Call("commentThreads.list", attachments.list_comments, 1),
    ("POST", _API + "commentThreads"): _Call("commentThreads.insert", attachments.insert_comment, 50),
}
_PAGES: dict[str, Handler] = {
    CONSENT_PATH: oauth.consent,
    "/": pages.home,
    "/watch": pages.watch,
    "/media": downloads.media,
    "/thumbnail": downloads.thumbnail,
    **dict.fromkeys(downloads.ASSETS, downloads.asset),
}


@dataclass(frozen=True)
class LoggedRequest:
    call: str
    headers: Message
    query: dict[str, str]


class PracticeApi:
    def __init__(self, state: ServerState) -> None:
        self.faults = faults.Faults(frozenset({_SEND, *(call.name for call in _CALLS.values())}))
        self.requests: list[LoggedRequest] = []
        self.bytes_received = 0
        self.stopping = threading.Event()
        self._state = state

    def answer(self, request: Request) -> Reply:
        if not is_loopback("//" + request.headers.get("Host", "")):
            return refusal(403, "forbidden", "The practice channel answers on loopback only.").reply
        if call := _CALLS.get((request.method, request.path)):
            return self._answer_call(call, request)
        if request.method == "GET" and request.path in _PAGES:
            with self._state.lock:
                try:
                    return _PAGES[request.path](self._state, request)
                except ErrorReply as refused:
                    return refused.reply
        return pages.not_found()

    def _answer_call(self, call: _Call, request: Request) -> Reply:
        name = call.name
        if name == "upload.query" and not request.headers.get("Content-Range", "").startswith("bytes */"):
            name = _SEND
            request.body.on_read = self._count
        with self._state.lock:
            self.requests.append(LoggedRequest(name, request.headers, request.query))
            del self.requests[:-_LOGGED_REQUESTS]
        reply = self._suffer(name, call, request)
        request.body.discard()
        if self.stopping.wait(self._state.rules.reply_delay):
            raise HangUp
        return reply

    def _count(self, size: int) -> None:
        with self._state.lock:
            self.bytes_received += size

    def _suffer(self, name: str, call: _Call, request: Request) -> Reply:
        fault, stall_ends = self.faults.draw(name, request.body.length)
        match fault:
            case faults.Refuse():
                return fault.refusal(name).reply
            case faults.HtmlError(status):
                return html_reply(f"<!doctype html><title>Error {status}</title><p>That's an error.", status)
            case faults.Portal():
                return html_reply("<!doctype html><title>Hotel Wi-Fi</title><p>Please sign in to go online.")
            case faults.Reset(after_bytes):
                if name == _SEND:
                    self._send(request, after_bytes)
                raise HangUp
            case faults.Stall(after_bytes, seconds):
                if name == _SEND:
                    self._send(request, after_bytes, exact=True)
                if not (self.stopping.is_set() or stall_ends.is_set()):
                    self.faults.stalled.set()
                    stall_ends.wait(seconds)
                raise HangUp
            case faults.KeepOnly(kept):
                return self._send(request, kept, exact=True)
            case faults.ExpireSession(status):
                self._expire_session(request, status)
            case faults.ExpireToken():
                with self._state.lock:
                    oauth.expire_access_token(self._state, request)

        reply = self._send(request) if name == _SEND else self._perform(call, request)
        if isinstance(fault, faults.LoseReply):
            if fault.expire_session:
                self._expire_session(request)
            raise HangUp
        return reply

    def _expire_session(self, request: Request, status: int = 404) -> None:
        with self._state.lock:
            if session := self._state.sessions.get(request.query.get("upload_id", "")):
                uploads.expire(self._state, session, status)

    def _send(self, request: Request, up_to: int | None = None, exact: bool = False) -> Reply:
        try:
            with self._state.lock:
                self._admit(_SEND, request)
            return uploads.send(self._state, request, self.stopping, up_to, exact)
        except ErrorReply as refused:
            return refused.reply

    def _perform(self, call: _Call, request: Request) -> Reply:
        if request.body.length > _MAX_CONTENT:
            return refusal(413, "uploadTooLarge", "The request is too large.").reply
        request.content = b"".join(request.body.blocks())
        with self._state.lock:
            try:
                if call.name not in faults.SIGN_IN_CALLS:
                    self._admit(call.name, request)
                    quota.charge(self._state, call.uploads, call.units)
                return call.handler(self._state, request)
            except ErrorReply as refused:
                return refused.reply

    def _admit(self, name: str, request: Request) -> None:
        rules = self._state.rules
        request.channel_id = oauth.channel_of(self._state, request)
        if not rules.api_enabled:
            message = "YouTube Data API v3 has not been used in this project before or it is disabled."
            raise refusal(403, "accessNotConfigured", message, "usageLimits")
        if request.channel_id in rules.suspended:
            message = "The YouTube account of the authenticated user is suspended."
            raise refusal(403, "authenticatedUserAccountSuspended", message, "youtube.common")
        if not rules.has_channel and name != "channels.list":
            raise refusal(401, "youtubeSignupRequired", "Unauthorized", "youtube.header")
