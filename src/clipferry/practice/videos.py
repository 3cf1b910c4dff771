"""Channels and their videos: making, processing, showing, editing and deleting."""

from copy import deepcopy
from datetime import datetime
from typing import Any

from clipferry.practice import metadata
from clipferry.practice.http_messages import Json, Reply, Request, json_reply, refusal
from clipferry.practice.identity import CHANNELS_BY_ID
from clipferry.practice.lists import list_reply, with_parts
from clipferry.practice.records import ServerState, VideoRecord
from clipferry.practice.values import text_at, timestamp

_READABLE_PARTS = (*metadata.WRITABLE_PARTS, "processingDetails", "contentDetails", "statistics")
_MAX_IDS = 50


def create(
    state: ServerState, video_id: str, channel_id: str, parts: Json, at: datetime, **facts: Any
) -> VideoRecord:
    resource = _new_resource(state, video_id, channel_id, parts, at)
    return state.videos.add(video_id, channel_id=channel_id, resource=resource, **facts)


def stubs(state: ServerState, channel_id: str) -> dict[str, Json]:
    """The resources of the channel's unfinished uploads, by video id."""
    return {
        session.video_id: _new_resource(
            state, session.video_id, channel_id, session.metadata, session.opened_at
        )
        | {"contentDetails": {"duration": "PT0S"}}
        for session in state.sessions.all()
        if session.has_stub and session.channel_id == channel_id
        if not session.answer and not state.videos.get(session.video_id)
    }


def _new_resource(state: ServerState, video_id: str, channel_id: str, parts: Json, at: datetime) -> Json:
    resource: Json = {"kind": "youtube#video", "id": video_id, **deepcopy(parts)}
    resource["snippet"] |= {
        "publishedAt": timestamp(at),
        "channelId": channel_id,
        "channelTitle": CHANNELS_BY_ID[channel_id].title,
    }
    resource["status"]["uploadStatus"] = "uploaded"
    resource["processingDetails"] = {"processingStatus": "processing"}
    _force_private(state, resource["status"])
    return resource


def _age_seconds(state: ServerState, video: VideoRecord) -> float:
    return (state.now() - datetime.fromisoformat(video.resource["snippet"]["publishedAt"])).total_seconds()


def process(state: ServerState, video: VideoRecord) -> VideoRecord:
    """Ends the video's processing if its time has come."""
    rules = state.rules
    if video.resource["status"]["uploadStatus"] != "uploaded":
        return video
    if rules.processing_seconds and _age_seconds(state, video) < rules.processing_seconds:
        return video
    if rules.failure_reason:
        end_processing(video, "failed", uploadStatus="failed", failureReason=rules.failure_reason)
    elif rules.rejection_reason:
        end_processing(video, "terminated", uploadStatus="rejected", rejectionReason=rules.rejection_reason)
    else:
        end_processing(video, rules.processed_status, uploadStatus="processed")
    return video


def end_processing(video: VideoRecord, outcome: str, **status: str) -> None:
    video.resource["status"] |= status
    video.resource["processingDetails"]["processingStatus"] = outcome
    video.save()


def shown(state: ServerState, video: VideoRecord) -> Json:
    """The resource as the API returns it now."""
    resource = deepcopy(video.resource)
    status = resource["status"]
    status.pop("containsSyntheticMedia", None)
    status["madeForKids"] = status.get("selfDeclaredMadeForKids", False)
    resource["contentDetails"] = {"hasCustomThumbnail": video.file("thumbnail").exists()}
    if "publishAt" in status and status["publishAt"] <= timestamp(state.now()):
        published_at = max(status.pop("publishAt"), resource["snippet"]["publishedAt"])
        status["privacyStatus"], resource["snippet"]["publishedAt"] = "public", published_at
    return resource


def visible(state: ServerState, request: Request, video_id: str) -> VideoRecord | None:
    video = state.videos.get(video_id)
    if video and (lag := state.rules.new_video_lag_seconds) and _age_seconds(state, video) < lag:
        return None
    if video is None or video.channel_id == request.channel_id:
        return video
    return None if shown(state, video)["status"]["privacyStatus"] == "private" else video


def found(state: ServerState, request: Request, video_id: str) -> VideoRecord:
    if video := visible(state, request, video_id):
        return video
    raise refusal(404, "videoNotFound", "The video cannot be found.", "youtube.video")


def owned(state: ServerState, request: Request, video_id: str) -> VideoRecord:
    video = found(state, request, video_id)
    if video.channel_id != request.channel_id:
        raise refusal(403, "forbidden", "The video belongs to another channel.", "youtube.video")
    return video


def list_channels(state: ServerState, request: Request) -> Reply:
    parts = request.parts(("snippet", "contentDetails", "status"))
    request.needed("mine")
    if not state.rules.has_channel:
        return json_reply({"kind": "youtube#channelListResponse", "pageInfo": {"totalResults": 0}})
    channel = CHANNELS_BY_ID[request.channel_id]
    resource = {
        "kind": "youtube#channel",
        "id": channel.id,
        "snippet": {"title": channel.title},
        "contentDetails": {"relatedPlaylists": {"uploads": channel.uploads_playlist_id}},
        "status": {"longUploadsStatus": state.rules.long_uploads_status},
    }
    return list_reply("channel", [with_parts(resource, parts)])


def list_videos(state: ServerState, request: Request) -> Reply:
    parts = request.parts(_READABLE_PARTS)
    known = [shown(state, process(state, video)) for video in _asked_for(state, request)]
    ids = request.needed("id").split(",")
    known += (stub for video_id, stub in stubs(state, request.channel_id).items() if video_id in ids)
    return list_reply("video", [with_parts(resource, parts) for resource in known])


def list_statistics(state: ServerState, request: Request) -> Reply:
    parts = request.parts(("id", "statistics"))
    items = [{"id": video.id, "statistics": _statistics(video)} for video in _asked_for(state, request)]
    return json_reply({"items": [with_parts(item, parts) for item in items]})


def _statistics(video: VideoRecord) -> Json:
    counts = {"viewCount": video.views, "likeCount": video.likes, "commentCount": len(video.comments)}
    return {name: str(count) for name, count in counts.items() if count is not None}


def _asked_for(state: ServerState, request: Request) -> list[VideoRecord]:
    ids = request.needed("id").split(",")
    if len(ids) > _MAX_IDS:
        raise refusal(400, "invalidFilters", f"At most {_MAX_IDS} ids may be given.", "youtube.parameter")
    return list(filter(None, (visible(state, request, video_id) for video_id in dict.fromkeys(ids))))


def update(state: ServerState, request: Request) -> Reply:
    document = request.document()
    parts = request.parts(metadata.WRITABLE_PARTS, document)
    video = owned(state, request, text_at(document, "id"))
    changed = metadata.for_update(video.resource, document, parts)
    metadata.check_description_length(document, in_bytes=state.rules.description_limit_in_bytes)
    video.was_public |= shown(state, video)["status"]["privacyStatus"] == "public"
    if "status" in changed:
        if video.was_public and "publishAt" in changed["status"]:
            raise metadata.invalid("invalidPublishAt")
        _force_private(state, changed["status"])
    video.resource |= changed
    video.save()
    return json_reply(with_parts(shown(state, video), parts))


def delete(state: ServerState, request: Request) -> Reply:
    video_id = request.needed("id")
    if video_id in stubs(state, request.channel_id):
        session = next(each for each in state.sessions.all() if each.video_id == video_id)
        session.has_stub, session.gone_status = False, 404
        session.save()
        return Reply(204)
    video = owned(state, request, video_id)
    for playlist in state.playlists.all():
        if video.id in playlist.video_ids:
            playlist.video_ids = [other for other in playlist.video_ids if other != video.id]
            playlist.save()
    state.videos.remove(video)
    video.path.unlink(missing_ok=True)
    video.file("thumbnail").unlink(missing_ok=True)
    return Reply(204)


def _force_private(state: ServerState, status: Json) -> None:
    if state.rules.force_private:
        status["privacyStatus"] = "private"
        status.pop("publishAt", None)
