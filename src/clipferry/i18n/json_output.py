"""The JSON that scripts depend on. Keys may be added, but never renamed or removed."""

from datetime import UTC, datetime
from typing import Any

from clipferry.domain.clips.fields import PLAIN_FIELDS
from clipferry.domain.clips.product import Skipped
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.problems import Problem
from clipferry.domain.queue.tasks import TaskView
from clipferry.i18n.terminal_text import message
from clipferry.i18n.translator import Translator

Json = dict[str, Any]


def time(at: datetime | None) -> str | None:
    return f"{at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if at else None


def problem(found: Problem, words: Translator) -> Json:
    return {"code": found.code, "level": found.level, "message": message(found, words)}


def skipped(found: Skipped, words: Translator) -> Json:
    return {"path": str(found.path), "code": found.code, "message": words.problem(found.problem)}


def clip(planned: PlannedClip, words: Translator) -> Json:
    facts, metadata = planned.clip.facts, planned.metadata
    return {
        "file": str(planned.clip.path),
        "product": planned.product_name,
        "video_number": planned.video_number,
        "kind": planned.kind,
        "size": planned.clip.size,
        "duration_s": facts and facts.duration_s,
        "width": facts and facts.width,
        "height": facts and facts.height,
        "channel_id": planned.channel_id,
        "title": metadata.title,
        "description": metadata.description,
        "tags": metadata.tags,
        **{field.name: getattr(metadata, field.name) for field in PLAIN_FIELDS},
        "privacy": metadata.privacy,
        "publish_at": time(metadata.publish_at),
        "made_for_kids": metadata.made_for_kids,
        "playlist": str(planned.playlist) if planned.playlist else None,
        "price": int(planned.price) if planned.price and planned.price.is_integer() else planned.price,
        "link": planned.link,
        "first_comment": planned.first_comment or None,
        "will_upload": planned.will_upload,
        "problems": [problem(found, words) for found in planned.problems],
    }


def task(view: TaskView, words: Translator) -> Json:
    return {
        "id": view.id,
        "batch_id": view.batch_id,
        "file": str(view.file),
        "channel_id": view.channel_id,
        "product": view.product_name,
        "video_number": view.video_number,
        "title": view.metadata.title,
        "privacy": view.metadata.privacy,
        "status": view.status,
        "bytes_sent": view.bytes_sent,
        "bytes_total": view.bytes_total,
        "video_id": view.video_id,
        "not_before": time(view.not_before),
        "publish_at": time(view.metadata.publish_at),
        "steps": [
            {"kind": step.kind, "status": step.status, "not_before": time(step.not_before)}
            for step in view.steps
        ],
        "problems": [problem(found, words) for found in view.problems],
    }
