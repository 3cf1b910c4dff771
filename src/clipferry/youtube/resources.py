"""YouTube's JSON, to and from our values."""

from datetime import UTC, datetime
from typing import Any

from clipferry.domain.channel import Channel
from clipferry.domain.metadata import Metadata
from clipferry.domain.sightings import Video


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
    return {
        "snippet": {
            "title": metadata.title,
            "description": metadata.description,
            "tags": list(metadata.tags),
            "categoryId": metadata.category_id,
            "defaultLanguage": metadata.language,
            "defaultAudioLanguage": metadata.language,
        },
        "status": status,
        "paidProductPlacementDetails": {"hasPaidProductPlacement": metadata.paid_promotion},
    }


def video_from(item: dict[str, Any]) -> Video:
    snippet, status = item.get("snippet", {}), item.get("status", {})
    processing = item.get("processingDetails", {}).get("processingStatus")
    upload = status.get("uploadStatus")
    has_failed = upload == "failed" or processing in ("failed", "terminated")
    return Video(
        id=item["id"],
        title=snippet.get("title", ""),
        description=snippet.get("description", ""),
        made_at=time_from(snippet.get("publishedAt")),
        is_private=status.get("privacyStatus") == "private",
        is_scheduled="publishAt" in status,
        is_processed=upload == "processed"
        or (processing == "succeeded" and upload not in ("failed", "rejected")),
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


def time_from(text: str | None) -> datetime | None:
    return datetime.fromisoformat(text) if text else None
