"""The pages that a person sees, in Thai and English at once."""

from datetime import datetime
from html import escape
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from clipferry.practice import videos
from clipferry.practice.http_messages import Json, Reply, Request, html_reply
from clipferry.practice.identity import CHANNELS
from clipferry.practice.records import ServerState, VideoRecord
from clipferry.practice.values import whole_number

_PER_PAGE = 24
_PRIVACY = {
    "public": "สาธารณะ · Public",
    "unlisted": "ไม่เป็นสาธารณะ · Unlisted",
    "private": "ส่วนตัว · Private",
    "scheduled": "ตั้งเวลาไว้ · Scheduled",
}


def home(state: ServerState, request: Request) -> Reply:
    newest_first = state.videos.all()[::-1]
    if not newest_first:
        return _notice(
            "ยังไม่มีคลิป <small>No clips yet</small>",
            "กดเริ่มใน Clipferry แล้วโหลดหน้านี้ใหม่<br>Press Start in Clipferry, then reload this page.",
        )
    start = whole_number(request.query.get("from")) or 0
    end, total = start + _PER_PAGE, len(newest_first)
    cards = "".join(_card(state, video) for video in newest_first[start:end])
    newer = f'<a href="/?from={max(0, start - _PER_PAGE)}">← ใหม่กว่า · Newer</a>' if start else ""
    older = f'<a href="/?from={end}">เก่ากว่า · Older →</a>' if end < total else ""
    heading = f"คลิปที่อัปโหลดแล้ว {total:,} คลิป <small>Clips uploaded: {total:,}</small>"
    return _page(f'<h1>{heading}</h1><div class="cards">{cards}</div><nav>{newer}{older}</nav>')


def watch(state: ServerState, request: Request) -> Reply:
    video = state.videos.get(request.query.get("v", ""))
    if video is None:
        return not_found()
    resource = videos.shown(state, video)
    snippet = resource["snippet"]
    facts = {
        "ช่อง · Channel": [snippet["channelTitle"]],
        "อัปโหลดเมื่อ · Uploaded": [_time(video.resource["snippet"]["publishedAt"])],
        "เวลาเผยแพร่ · Publish time": [_time(video.resource["status"].get("publishAt"))],
        "เพลย์ลิสต์ · Playlist": [found.title for found in state.playlists.all() if video.id in found.video_ids],
        "แท็ก · Tags": snippet.get("tags", []),
        "คำบรรยาย · Captions": [caption.language for caption in video.captions],
        "ความคิดเห็น · Comments": video.comments,
    }
    rows = "".join(
        f"<dt>{name}</dt><dd>{escape(', '.join(found))}</dd>" for name, found in facts.items() if any(found)
    )
    poster = ""
    if video.thumbnail_type:
        poster = f' poster="/thumbnail?v={video.id}"'
        rows += f'<dt>ภาพปก · Thumbnail</dt><dd><img src="/thumbnail?v={video.id}" alt=""></dd>'
    return _page(
        f'<div class="watch"><article><video controls src="/media?v={video.id}"{poster}></video>'
        f'<h1>{escape(snippet["title"])}</h1><p class="description">{escape(snippet["description"])}</p>'
        f"</article><aside>{_badge(resource)}<dl>{rows}</dl></aside></div>",
        snippet["title"],
    )


def consent(query: dict[str, str]) -> Reply:
    def choice(label: str, **answer: str) -> str:
        return f'<a class="choice" href="?{escape(urlencode(query | answer))}">{escape(label)}</a>'

    choices = [choice(channel.title, login_hint=channel.id) for channel in CHANNELS]
    return _notice(
        "เลือกช่องทดลอง <small>Choose a practice channel</small>",
        "".join(choices) + choice("ไม่อนุญาต · Deny", deny="1"),
    )


def not_found() -> Reply:
    return _notice("ไม่พบหน้านี้ <small>Not found</small>", '<a href="/">ดูคลิปทั้งหมด · See all clips</a>', 404)


def _card(state: ServerState, video: VideoRecord) -> str:
    resource = videos.shown(state, video)
    snippet = resource["snippet"]
    if video.thumbnail_type:
        picture = f'<img src="/thumbnail?v={video.id}" alt="" loading="lazy">'
    else:
        picture = f'<video src="/media?v={video.id}#t=0.1" preload="metadata" muted></video>'
    when = _time(resource["status"].get("publishAt", snippet["publishedAt"]))
    return (
        f'<a class="card" href="/watch?v={video.id}">{picture}<h2>{escape(snippet["title"])}</h2>'
        f"<p>{escape(snippet['channelTitle'])}<br>{when}</p>{_badge(resource)}</a>"
    )


def _badge(resource: Json) -> str:
    status = resource["status"]
    privacy = "scheduled" if "publishAt" in status else status["privacyStatus"]
    return f'<span class="badge {privacy}">{_PRIVACY[privacy]}</span>'


def _time(stamp: str | None) -> str:
    if stamp is None:
        return ""
    return (
        f"{datetime.fromisoformat(stamp).astimezone(ZoneInfo('Asia/Bangkok')):%d/%m/%Y %H:%M} เวลาไทย (UTC+7)"
    )


def _notice(heading: str, content: str, status: int = 200) -> Reply:
    return _page(f'<section class="notice"><h1>{heading}</h1><p>{content}</p></section>', status=status)


def _page(content: str, title: str = "Clipferry", status: int = 200) -> Reply:
    return html_reply(
        f"""<!doctype html>
<html lang="th">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(title)} · ช่องทดลอง · Practice channel</title>
<link rel="stylesheet" href="/page.css">
<header>
<a href="/">Clipferry <span>ช่องทดลอง · Practice channel</span></a>
<p>คลิปอยู่ในเครื่องนี้เท่านั้น ไม่ได้ขึ้น YouTube จริง<br>
These clips are only on this computer. Nothing went to YouTube.</p>
</header>
<main>{content}</main>
</html>""",
        status,
    )
