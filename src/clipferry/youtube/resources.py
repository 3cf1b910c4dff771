"""YouTube's JSON, to and from our values."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

from clipferry.domain.channel import Channel
from clipferry.domain.clips.metadata import Metadata, Privacy
from clipferry.domain.queue.upload_match import Video

_PLAIN: dict[str, dict[str, str]] = {
    "snippet": {"categoryId": "category_id"},
    "status": {},
}
"""For each of `PLAIN_FIELDS`: the part of a video that holds it, YouTube's name, and ours."""
_EDITED = {
    "snippet": ("title", "description", "tags", *_PLAIN["snippet"]),
    "status": ("privacyStatus", "publishAt", "containsSyntheticMedia", *_PLAIN["status"]),
}
_KEPT = {
    "snippet": ("defaultLanguage", "defaultAudioLanguage"),
    "status": ("license", "embeddable", "publicStatsViewable", "selfDeclaredMadeForKids"),
}
_DURATION = re.compile(r"P(?:(\d+)D)?(?:T(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?)?")
_SECONDS = (86_400, 3600, 60, 1)


@dataclass(frozen=True)
class LiveVideo:
    """A video as YouTube gave it, with all that an update must send back."""

    item: dict[str, Any]

    def over(self, record: Metadata) -> Metadata:
        """Our record, with what an edit may touch as it really is."""
        real: dict[str, Any] = {}
        if snippet := self.item.get("snippet"):
            real |= {
                "title": snippet.get("title", ""),
                "description": snippet.get("description", ""),
                "tags": tuple(snippet.get("tags", ())),
            }
        if status := self.item.get("status"):
            real["privacy"] = privacy = Privacy(status.get("privacyStatus", record.privacy))
            real["publish_at"] = time_from(status.get("publishAt")) if privacy is Privacy.PRIVATE else None
        for part, names in _PLAIN.items():
            real |= {names[key]: value for key, value in self.item.get(part, {}).items() if key in names}
        return record.model_copy(update=real)

    def changed_parts(self, present: Metadata, wanted: Metadata) -> dict[str, Any]:
        """An update replaces each part that it names, so one that stays the same is left out.

        YouTube never tells the synthetic-media flag, so that comes from `wanted`.
        """
        old, new = video_body(present), video_body(wanted)
        return {
            part: _picked(self.item.get(part, {}), _KEPT[part]) | _picked(new[part], names)
            for part, names in _EDITED.items()
            if _picked(old[part], names) != _picked(new[part], names)
        }


def _picked(part: dict[str, Any], names: tuple[str, ...]) -> dict[str, Any]:
    return {name: part[name] for name in names if name in part}


def video_body(metadata: Metadata) -> dict[str, Any]:
    """Every declaration is sent, false too: to YouTube, a missing privacy means public."""
    status: dict[str, Any] = {
        "privacyStatus": metadata.privacy.value,
        "selfDeclaredMadeForKids": metadata.made_for_kids,
        "embeddable": metadata.embeddable,
        "containsSyntheticMedia": metadata.synthetic_media,
    }
    if metadata.publish_at:
        status["publishAt"] = f"{metadata.publish_at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}"
    body: dict[str, Any] = {
        "snippet": {
            "title": metadata.title,
            "description": metadata.description,
            "tags": list(metadata.tags),
            "defaultLanguage": metadata.language,
            "defaultAudioLanguage": metadata.language,
        },
        "status": status,
        "paidProductPlacementDetails": {"hasPaidProductPlacement": metadata.paid_promotion},
    }
    for part, names in _PLAIN.items():
        body[part] |= {key: getattr(metadata, name) for key, name in names.items()}
    return body


def video_from(item: dict[str, Any]) -> Video:
    snippet, status = item.get("snippet", {}), item.get("status", {})
    processing = item.get("processingDetails", {}).get("processingStatus")
    upload = status.get("uploadStatus")
    has_failed = upload == "failed" or processing == "failed"
    duration = item.get("contentDetails", {}).get("duration")
    may_be_stub = upload == "uploaded" and duration is not None and not seconds_in(duration)
    return Video(
        id=item["id"],
        title=snippet.get("title", ""),
        description=snippet.get("description", ""),
        made_at=time_from(snippet.get("publishedAt")),
        is_private=status.get("privacyStatus") == "private",
        is_scheduled="publishAt" in status,
        is_processed=upload == "processed"
        or (processing == "succeeded" and upload not in ("failed", "rejected") and not may_be_stub),
        may_be_stub=may_be_stub,
        rejection=status.get("rejectionReason", "rejected") if upload == "rejected" else None,
        failure=status.get("failureReason", "failed") if has_failed else None,
    )


def channel_from(item: dict[str, Any]) -> Channel:
    return Channel(
        id=item["id"],
        title=item.get("snippet", {}).get("title", ""),
        uploads_playlist=item.get("contentDetails", {}).get("relatedPlaylists", {}).get("uploads", ""),
        allows_long_videos=item.get("status", {}).get("longUploadsStatus") not in ("eligible", "disallowed"),
    )


def seconds_in(duration: str) -> float | None:
    """None for a video that is unfinished or still processing, whose duration is missing or zero."""
    found = _DURATION.fullmatch(duration)
    parts = zip(found.groups(), _SECONDS, strict=True) if found else ()
    return sum(float(amount or 0) * unit for amount, unit in parts) or None


def time_from(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
