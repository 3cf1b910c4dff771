"""What hangs on a video: its thumbnail, caption tracks and comments."""

import re

from clipferry.practice import videos
from clipferry.practice.http_messages import Json, Reply, Request, json_reply, parse_json, refusal
from clipferry.practice.lists import list_reply, page_reply
from clipferry.practice.records import CaptionRecord, ServerState, VideoRecord, new_id, write_atomically
from clipferry.practice.values import text_at

_SIGNATURES = {"image/jpeg": b"\xff\xd8\xff", "image/png": b"\x89PNG\r\n\x1a\n"}
_MAX_CAPTION_BYTES = 20 * 2**20
_NO_THUMBNAILS = "The authenticated user doesn't have permissions to upload and set custom video thumbnails."


def set_thumbnail(state: ServerState, request: Request) -> Reply:
    _check_upload_type(request, "media")
    video = videos.owned(state, request, request.needed("videoId"))
    if not state.rules.thumbnails_allowed:
        raise refusal(403, "forbidden", _NO_THUMBNAILS, "youtube.thumbnail")
    kind = request.headers.get_content_type()
    if kind not in _SIGNATURES or not request.content.startswith(_SIGNATURES[kind]):
        raise refusal(400, "invalidImage", "The provided image content is invalid.", "youtube.thumbnail")
    write_atomically(video.file("thumbnail"), request.content)
    video.thumbnail_type = kind
    video.save()
    url = f"http://{request.headers['Host']}/thumbnail?v={video.id}"
    return json_reply({"kind": "youtube#thumbnailSetResponse", "items": [{"default": {"url": url}}]})


def list_captions(state: ServerState, request: Request) -> Reply:
    request.parts(("snippet",))
    video = videos.owned(state, request, request.needed("videoId"))
    return list_reply("caption", [_caption(video, caption) for caption in video.captions])


def insert_caption(state: ServerState, request: Request) -> Reply:
    _check_upload_type(request, "multipart")
    head, track = _two_parts(request)
    document = parse_json(head)
    request.parts(("snippet",), document)
    video = videos.owned(state, request, text_at(document, "snippet", "videoId"))
    language, name = text_at(document, "snippet", "language"), text_at(document, "snippet", "name")
    if len(track) > _MAX_CAPTION_BYTES:
        raise refusal(503, "backendError", "Backend Error")
    if len(name.encode()) > 150:
        raise refusal(400, "nameTooLong", "The caption track's name is too long.", "youtube.caption")
    if not language or "name" not in document["snippet"] or b"-->" not in track:
        raise refusal(
            400, "invalidMetadata", "A track needs a language, a name and times.", "youtube.caption"
        )
    if any((caption.language, caption.name) == (language, name) for caption in video.captions):
        raise refusal(409, "captionExists", "The video has such a caption track.", "youtube.caption")
    caption = CaptionRecord(id=new_id(24), language=language, name=name, text=track.decode(errors="replace"))
    video.captions.append(caption)
    video.save()
    return json_reply(_caption(video, caption))


def list_comments(state: ServerState, request: Request) -> Reply:
    request.parts(("snippet", "replies"))
    video = videos.found(state, request, request.needed("videoId"))
    newest_first = range(len(video.comments))[::-1]
    return page_reply(request, "commentThread", newest_first, lambda index: _thread(video, index))


def insert_comment(state: ServerState, request: Request) -> Reply:
    document = request.document()
    request.parts(("snippet",), document)
    video = videos.owned(state, request, text_at(document, "snippet", "videoId"))
    text = text_at(document, "snippet", "topLevelComment", "snippet", "textOriginal")
    if not text.strip():
        raise refusal(400, "commentTextRequired", "The comment is empty.", "youtube.commentThread")
    if len(text) > 10_000:
        raise refusal(400, "commentTextTooLong", "The comment is too long.", "youtube.commentThread")
    video.comments.append(text)
    video.save()
    return json_reply(_thread(video, len(video.comments) - 1))


def _check_upload_type(request: Request, wanted: str) -> None:
    if request.query.get("uploadType") != wanted:
        raise refusal(400, "badRequest", f"uploadType must be {wanted}.")


def _two_parts(request: Request) -> list[bytes]:
    boundary = re.escape(request.headers.get_boundary("").encode(errors="replace"))
    # Google's own client ends its lines with a bare LF, so both endings are taken.
    newline = b"\r\n" if re.match(rb"\s*--" + boundary + b"\r\n", request.content) else b"\n"
    pieces = re.split(b"(?:^|" + newline + b")--" + boundary, request.content)[1:-1]
    if request.headers.get_content_type() != "multipart/related" or len(pieces) != 2:
        raise refusal(400, "badContent", "The body must be multipart/related: the JSON, then the file.")
    return [piece.partition(newline * 2)[2] for piece in pieces]


def _caption(video: VideoRecord, caption: CaptionRecord) -> Json:
    snippet = {"videoId": video.id, "language": caption.language, "name": caption.name}
    return {"kind": "youtube#caption", "id": caption.id, "snippet": snippet | {"trackKind": "standard"}}


def _thread(video: VideoRecord, index: int) -> Json:
    thread_id, text = f"Ug{video.id}{index}", video.comments[index]
    place = {"channelId": video.channel_id, "videoId": video.id}
    author = {"authorChannelId": {"value": video.channel_id}}
    comment = place | {"textOriginal": text, "textDisplay": text} | author
    snippet = {**place, "topLevelComment": {"kind": "youtube#comment", "id": thread_id, "snippet": comment}}
    return {"kind": "youtube#commentThread", "id": thread_id, "snippet": snippet}
