"""Playlists and their items. As on YouTube, an insert that is repeated is done twice."""

from clipferry.practice import videos
from clipferry.practice.http_messages import ErrorReply, Json, Reply, Request, json_reply, refusal
from clipferry.practice.identity import CHANNELS_BY_ID
from clipferry.practice.lists import page_reply, with_parts
from clipferry.practice.metadata import PRIVACIES
from clipferry.practice.records import PlaylistRecord, ServerState, new_id
from clipferry.practice.values import text_at

_PARTS = ("snippet", "status", "contentDetails")


def create(
    state: ServerState, channel_id: str, title: str, privacy: str = "private", lag: int = 0
) -> PlaylistRecord:
    return state.playlists.add(new_id(32, "PL"), channel_id=channel_id, title=title, privacy=privacy, lag=lag)


def list_playlists(state: ServerState, request: Request) -> Reply:
    parts = request.parts(_PARTS)
    own = [playlist for playlist in state.playlists.all() if playlist.channel_id == request.channel_id]
    if "id" in request.query:
        own = [playlist for playlist in own if playlist.id in request.query["id"].split(",")]
    else:
        request.needed("mine")
    return page_reply(request, "playlist", own[::-1], lambda playlist: with_parts(_playlist(playlist), parts))


def insert_playlist(state: ServerState, request: Request) -> Reply:
    document = request.document()
    parts = request.parts(_PARTS, document)
    title = text_at(document, "snippet", "title")
    privacy = text_at(document, "status", "privacyStatus") or "private"
    if not title.strip():
        raise refusal(400, "playlistTitleRequired", "The playlist needs a title.", "youtube.playlist")
    if len(title) > 150 or privacy not in PRIVACIES:
        raise refusal(400, "invalidPlaylistSnippet", "Invalid playlist snippet.", "youtube.playlist")
    playlist = create(state, request.channel_id, title, privacy, state.rules.new_playlist_lag)
    return json_reply(with_parts(_playlist(playlist), parts))


def list_items(state: ServerState, request: Request) -> Reply:
    parts = request.parts(_PARTS)
    playlist_id = request.needed("playlistId")
    if playlist_id == CHANNELS_BY_ID[request.channel_id].uploads_playlist_id:
        own = [video.resource for video in state.videos.all() if video.channel_id == request.channel_id]
        members = [*videos.stubs(state, request.channel_id).values(), *own][::-1]
        members.sort(key=lambda video: video["snippet"]["publishedAt"], reverse=True)
    else:
        listed = map(state.videos.get, _owned(state, request, playlist_id).video_ids)
        members = [video.resource for video in listed if video]
    places = [
        place for place, video in enumerate(members) if request.query.get("videoId") in (None, video["id"])
    ]

    def show(place: int) -> Json:
        return with_parts(_item(playlist_id, members[place], place), parts)

    return page_reply(request, "playlistItem", places, show)


def insert_item(state: ServerState, request: Request) -> Reply:
    document = request.document()
    parts = request.parts(_PARTS, document)
    playlist = _owned(state, request, text_at(document, "snippet", "playlistId"))
    if playlist.lag:
        playlist.lag -= 1
        playlist.save()
        raise _not_found()
    if text_at(document, "snippet", "resourceId", "kind") != "youtube#video":
        raise refusal(400, "invalidResourceType", "Only a video can be added.", "youtube.playlistItem")
    video = videos.found(state, request, text_at(document, "snippet", "resourceId", "videoId"))
    position = document["snippet"].get("position", len(playlist.video_ids))
    if type(position) is not int or not 0 <= position <= len(playlist.video_ids):
        raise refusal(400, "invalidPlaylistItemPosition", "No such position.", "youtube.playlistItem")
    playlist.video_ids.insert(position, video.id)
    playlist.save()
    return json_reply(with_parts(_item(playlist.id, video.resource, position), parts))


def delete_item(state: ServerState, request: Request) -> Reply:
    playlist_id, _, place = request.needed("id").rpartition(".")
    playlist = _owned(state, request, playlist_id)
    if not place.isdecimal() or int(place) >= len(playlist.video_ids):
        raise refusal(404, "playlistItemNotFound", "The item cannot be found.", "youtube.playlistItem")
    del playlist.video_ids[int(place)]
    playlist.save()
    return Reply(204)


def _not_found() -> ErrorReply:
    return refusal(404, "playlistNotFound", "The playlist cannot be found.", "youtube.playlistItem")


def _owned(state: ServerState, request: Request, playlist_id: str) -> PlaylistRecord:
    playlist = state.playlists.get(playlist_id)
    if playlist is None:
        raise _not_found()
    if playlist.channel_id != request.channel_id:
        message = "The playlist belongs to another channel."
        raise refusal(403, "playlistItemsNotAccessible", message, "youtube.playlistItem")
    return playlist


def _playlist(playlist: PlaylistRecord) -> Json:
    return {
        "kind": "youtube#playlist",
        "id": playlist.id,
        "snippet": {"title": playlist.title, "channelId": playlist.channel_id},
        "status": {"privacyStatus": playlist.privacy},
        "contentDetails": {"itemCount": len(playlist.video_ids)},
    }


def _item(playlist_id: str, video: Json, position: int) -> Json:
    snippet = {key: video["snippet"][key] for key in ("title", "description", "publishedAt", "channelId")}
    snippet |= {
        "playlistId": playlist_id,
        "position": position,
        "resourceId": {"kind": "youtube#video", "videoId": video["id"]},
    }
    return {
        "kind": "youtube#playlistItem",
        "id": f"{playlist_id}.{position}",
        "snippet": snippet,
        "status": {"privacyStatus": video["status"]["privacyStatus"]},
        "contentDetails": {"videoId": video["id"], "videoPublishedAt": snippet["publishedAt"]},
    }
