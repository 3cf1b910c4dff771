"""YouTube's rules for the writable parts of a video."""

import re
from datetime import datetime
from typing import Any

from clipferry.practice.http_messages import ErrorReply, Json, refusal
from clipferry.practice.values import timestamp

WRITABLE_PARTS = ("snippet", "status", "paidProductPlacementDetails")
PRIVACIES = ("private", "unlisted", "public")

_CATEGORIES = ("1", "2", "10", "15", "17", "19", "20", "22", "23", "24", "25", "26", "27", "28")
_FIELDS: dict[str, dict[str, type]] = {
    "snippet": {
        "title": str,
        "description": str,
        "tags": list,
        "categoryId": str,
        "defaultLanguage": str,
        "defaultAudioLanguage": str,
    },
    "status": {
        "privacyStatus": str,
        "publishAt": str,
        "license": str,
        "embeddable": bool,
        "publicStatsViewable": bool,
        "selfDeclaredMadeForKids": bool,
        "containsSyntheticMedia": bool,
    },
    "paidProductPlacementDetails": {"hasPaidProductPlacement": bool},
}
_STATUS = {"privacyStatus": "public", "license": "youtube"}
_NEW: dict[str, Json] = {
    "snippet": {"description": "", "categoryId": "22"},
    "status": {**_STATUS, "embeddable": True, "publicStatsViewable": True},
}
_REPLACED: dict[str, Json] = {
    "snippet": {"description": "", "defaultAudioLanguage": "en-US"},
    "status": {**_STATUS, "embeddable": False, "publicStatsViewable": False},
}
_MESSAGES = {
    "invalidTitle": "The request metadata specifies an invalid or empty video title.",
    "invalidDescription": "The request metadata specifies an invalid video description.",
    "invalidTags": "The request metadata specifies invalid video keywords.",
    "invalidCategoryId": "The request metadata specifies an invalid category.",
    "invalidPublishAt": "The request metadata specifies an invalid scheduled publishing time.",
    "invalidVideoMetadata": "The request metadata is invalid.",
}


def invalid(reason: str) -> ErrorReply:
    return refusal(400, reason, _MESSAGES[reason], "youtube.video")


def check_description_length(document: Json, *, in_bytes: bool) -> None:
    match document:
        case {"snippet": {"description": str(text)}} if len(text.encode() if in_bytes else text) > 5000:
            raise invalid("invalidDescription")


def for_insert(document: Json) -> Json:
    return {part: _checked(part, document, _NEW) for part in WRITABLE_PARTS}


def for_update(stored: Json, document: Json, parts: set[str]) -> Json:
    """Each named part is replaced whole: only what YouTube itself wrote there survives."""
    return {
        part: {name: value for name, value in stored[part].items() if name not in _FIELDS[part]}
        | _checked(part, document, _REPLACED)
        for part in parts
    }


def _checked(part: str, document: Json, defaults: dict[str, Json]) -> Json:
    sent = document.get(part, {})
    if not isinstance(sent, dict):
        raise invalid("invalidVideoMetadata")
    fields = {name: value for name, value in sent.items() if name in _FIELDS[part] and value is not None}
    if not all(isinstance(value, _FIELDS[part][name]) for name, value in fields.items()):
        raise invalid("invalidVideoMetadata")
    fields = defaults.get(part, {}) | fields
    if part == "snippet":
        _check_snippet(fields)
    elif part == "status":
        _check_status(fields)
    return fields


def _check_snippet(snippet: Json) -> None:
    title, description = snippet.get("title", ""), snippet["description"]
    if (
        not title.strip()
        or len(title.encode("utf-16-le")) > 2 * 100
        or re.search(r"[<>\x00-\x1f\x7f]", title)
    ):
        raise invalid("invalidTitle")
    if re.search("[<>]", description):
        raise invalid("invalidDescription")
    if snippet.get("categoryId") not in _CATEGORIES:
        raise invalid("invalidCategoryId")
    if tags := _kept_tags(snippet.pop("tags", [])):
        snippet["tags"] = tags


def _kept_tags(tags: list[Any]) -> list[str]:
    if not all(isinstance(tag, str) and not re.search("[<>]", tag) for tag in tags):
        raise invalid("invalidTags")
    if sum(len(tag) + 1 + 2 * (" " in tag) for tag in tags) - 1 > 500:
        raise invalid("invalidTags")
    return [tag for tag in dict.fromkeys(tags) if len(tag) <= 100 and not re.fullmatch("[A-Za-z]?", tag)]


def _check_status(status: Json) -> None:
    if status["privacyStatus"] not in PRIVACIES:
        raise invalid("invalidVideoMetadata")
    if "publishAt" not in status:
        return
    try:
        moment = datetime.fromisoformat(status["publishAt"])
        status["publishAt"] = timestamp(moment)
    except (ValueError, OverflowError):
        raise invalid("invalidPublishAt") from None
    if moment.tzinfo is None or status["privacyStatus"] != "private":
        raise invalid("invalidPublishAt")
