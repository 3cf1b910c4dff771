"""A line of the log as a seller reads it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from clipferry.domain.problems import Problem
from clipferry.domain.problems.catalog import KINDS
from clipferry.domain.text.translatable import translatable
from clipferry.features.accounts.commands import SignIn, SignOut
from clipferry.features.queueing.commands import Cancel, Pause, Resume, Retry, StartUpload
from clipferry.features.settings.commands import SetSettings, SetWorkers
from clipferry.i18n.translator import Translator

_EVENTS = {
    "upload.started": translatable("Upload started"),
    "upload.completed": translatable("Upload finished"),
    "upload.setback": translatable("Upload met a problem"),
    "upload.failed": translatable("Upload failed"),
    "upload.stopped": translatable("Upload stopped for now"),
    "step.failed": translatable("A step after the upload failed"),
    "queue.waiting": translatable("The queue is waiting"),
    "queue.held": translatable("The queue had to wait"),
    "queue.halted": translatable("The queue came to a halt"),
    "command.done": translatable("Command carried out"),
    "command.refused": translatable("Command refused"),
    "watch.queued": translatable("New clips were queued from a watched folder"),
    "watch.stuck": translatable("A watched folder has a problem"),
    "update.did_not_start": translatable("A new version did not start"),
    "window.restarted": translatable("Started again after a crash"),
    "thumbnail.no_lettering": translatable("A thumbnail was made without its words"),
}
_COMMANDS = {
    StartUpload.TYPE: translatable("Queue clips"),
    Pause.TYPE: translatable("Pause uploads"),
    Resume.TYPE: translatable("Resume uploads"),
    Cancel.TYPE: translatable("Cancel uploads"),
    Retry.TYPE: translatable("Try uploads again"),
    SetWorkers.TYPE: translatable("Uploads at once"),
    SetSettings.TYPE: translatable("Change a setting"),
    SignIn.TYPE: translatable("Connect a channel"),
    SignOut.TYPE: translatable("Disconnect a channel"),
    # The actions of `ActOnTasks`.
    "pause": translatable("Pause uploads"),
    "resume": translatable("Resume uploads"),
    "cancel": translatable("Cancel uploads"),
    "front": translatable("Move to front"),
    "delete": translatable("Delete from the queue"),
}
# Any other command is named by the second part of its type.
_AREAS = {
    "account": translatable("Channels"),
    "backup": translatable("Backups and restoring"),
    "dead_letter": translatable("Commands that could not be carried out"),
    "drive": translatable("Shared drives"),
    "earnings": translatable("Earnings"),
    "edit": translatable("Edits to clips"),
    "match": translatable("Clips marked as already uploaded"),
    "notice": translatable("A notice was dismissed"),
    "preset": translatable("Saved schedules"),
    "product": translatable("Products"),
    "stale": translatable("Clips with old product details"),
    "task": translatable("Clips in the queue"),
    "team": translatable("Team"),
    "template": translatable("Templates"),
    "watch": translatable("Watched folders"),
    "webhook": translatable("Webhooks"),
    "welcome": translatable("The guide was closed"),
}
_LEVELS = {
    "debug": translatable("Detail"),
    "info": translatable("Normal"),
    "warning": translatable("Warning"),
    "error": translatable("Error"),
}
_CRASH = translatable("An unexpected error")
_GAPS = re.compile(r"\{\w+\}")
_SUBJECTS = ("title", "file", "reason")


def level_in_words(level: str, _: Translator) -> str:
    return _(_LEVELS[level])


def event_in_words(event: str, _: Translator) -> str:
    if event in _EVENTS:
        return _(_EVENTS[event])
    return _(_CRASH) if event.endswith(".crashed") else event


def name_in_words(name: str, _: Translator) -> str:
    """What is shown for an event, a command's type or a problem's code, with its gaps unfilled."""
    if name in _COMMANDS:
        return _(_COMMANDS[name])
    if name.startswith("command.") and (area := name.split(".")[1]) in _AREAS:
        return _(_AREAS[area])
    return _GAPS.sub("…", _(KINDS[name].cause)) if name in KINDS else event_in_words(name, _)


def details_in_words(data: Mapping[str, Any], _: Translator) -> str:
    return " · ".join(_details(data, _))


def _details(data: Mapping[str, Any], _: Translator) -> Iterator[str]:
    if kind := data.get("type"):
        yield name_in_words(str(data.get("action", kind)), _)
        if isinstance(clips := data.get("clips"), int):
            yield _.plural("{count} clip", "{count} clips", clips)
    if subject := next((data[name] for name in _SUBJECTS if data.get(name)), None):
        yield " ".join(str(subject).split())
    if code := data.get("code"):
        yield _cause(str(code), data.get("values"), _)
    elif trace := str(data.get("traceback", "")).strip():
        yield trace.splitlines()[-1]


def _cause(code: str, values: Any, _: Translator) -> str:
    """Its values may not have been logged, or be another version's."""
    with suppress(KeyError, ValueError, TypeError, OverflowError):
        if values:
            return _.cause(Problem(code=code, level=KINDS[code].level, values=values))
    return name_in_words(code, _)
