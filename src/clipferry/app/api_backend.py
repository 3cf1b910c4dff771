"""What stands behind the public API: one path planned and queued as a whole, and a log fit for a library."""

import logging
import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from loguru import logger

from clipferry.app import check_clips
from clipferry.app.application import Application
from clipferry.domain.clips.clip import Clip
from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.clips.product import FolderClip, Options, Product, ProductFolder, SkipCode, Skipped
from clipferry.domain.editing.change import Change
from clipferry.domain.planning.planned import Choices, PlannedClip
from clipferry.domain.problems import Level, Refusal, configs, data, files
from clipferry.domain.text.templates import as_template
from clipferry.features.editing.commands import EditClips
from clipferry.features.editing.service import EditingService
from clipferry.features.queueing.commands import StartUpload
from clipferry.features.queueing.scan import scan
from clipferry.features.queueing.service import QueueingService
from clipferry.intake.folders import printable
from clipferry.media.clips import examine
from clipferry.media.copy_detection import still_changing

if TYPE_CHECKING:
    from loguru import Message

_TRIES = 5


class QueueRequest(NamedTuple):
    path: Path
    title: str | None
    description: str | None
    privacy: str | None
    channel: str | None


def check(app: Application, request: QueueRequest) -> list[PlannedClip]:
    return check_clips.check(app.home, *_read(request), app.settings)


def queue(app: Application, request: QueueRequest) -> list[str]:
    """The id of each clip's task, whether it is new or was there already."""
    folders, choices = _read(request)
    for tries_left in reversed(range(_TRIES)):
        planned = app.service(QueueingService).preview(folders, choices)
        for problem in (problem for clip in planned for problem in clip.problems):
            if problem.level is Level.ERROR:
                raise Refusal(problem)
        # Only another process's taking a clip's number since the plan is refused here.
        refused = app.send(StartUpload(videos=tuple(planned)), "api").result().refused
        if not refused:
            break
        if not tries_left:
            raise Refusal(refused[0].problem)
    known = app.service(QueueingService).preview(folders, choices)
    if not (ids := [clip.earlier.task_id for clip in known if clip.earlier and clip.earlier.task_id]):
        # The channel has it, but not from this queue.
        raise Refusal(known[0].problems[0])
    return list(dict.fromkeys(ids))


def set_privacy(app: Application, task_id: str, privacy: str) -> None:
    """Returns once the clip has it, or YouTube must wait long for the stored edit."""
    edit = EditClips(task_ids=(task_id,), change=Change(privacy=_privacy(privacy)))
    result = app.send(edit, "api").result()
    for refused in result.refused:
        raise Refusal(refused.problem)
    if result.edit_id and result.waiting:
        for remark in app.service(EditingService).apply_and_wait(result.edit_id).remarks:
            if remark.problem.level is Level.ERROR:
                raise Refusal(remark.problem)


@cache
def log_as_a_library() -> None:
    """Hands events to `logging`. Loguru's own first handler would print them, with every variable's value."""
    with suppress(ValueError):
        logger.remove(0)
        logger.add(sys.stderr, filter={"clipferry": False})
    logging.getLogger("clipferry").addHandler(logging.NullHandler())
    logger.add(_pass_on, filter="clipferry", format="{message}", backtrace=False, diagnose=False)


def _pass_on(message: "Message") -> None:
    record = message.record
    # An exception's own words may quote a request.
    cause = f" ({type(record['exception'].value).__name__})" if record["exception"] else ""
    logging.getLogger("clipferry").log(record["level"].no, "%s%s", record["message"], cause)


def _privacy(name: str) -> Privacy:
    if name not in tuple(Privacy):
        raise Refusal(data.BAD_SETTING(key="privacy", value=str(name), allowed=", ".join(Privacy)))
    return Privacy(name)


def _read(request: QueueRequest) -> tuple[list[ProductFolder], Choices]:
    options = Options(
        title=request.title and as_template(request.title),
        description=request.description and as_template(request.description),
        privacy=None if request.privacy is None else _privacy(request.privacy),
        channel=request.channel,
    )
    folders = _folders(request, list(scan([request.path])))
    clips = (entry.clip.path for folder in folders for entry in folder.clips)
    return folders, Choices(for_clip=dict.fromkeys(clips, options))


def _folders(request: QueueRequest, found: Sequence[ProductFolder | Skipped]) -> list[ProductFolder]:
    skipped = [each for each in found if isinstance(each, Skipped)]
    for skip in skipped:
        if skip.is_fault:
            raise Refusal(skip.problem)
    if folders := [each for each in found if isinstance(each, ProductFolder)]:
        return folders
    if not skipped:
        raise Refusal(configs.PATH_NOT_VIDEO(path=str(printable(request.path))))
    if skipped[0].code is SkipCode.NO_CONFIG and request.path.is_file():
        return [_on_its_own(request.path.absolute(), request.title)]
    raise Refusal(skipped[0].problem)


def _on_its_own(video: Path, title: str | None) -> ProductFolder:
    """A video that belongs to no product gets none of a template's sales talk."""
    if (shown := printable(video)) != video:
        raise Refusal(configs.NAME_GARBLED(path=str(shown)))
    is_changing = still_changing([video], lambda: False)
    unfinished = Clip(path=video, problems=(files.CLIP_BEING_COPIED(file=video.name),))
    plain = Options(title=as_template(video.stem), description="", tags=())
    return ProductFolder(
        path=video.parent,
        config_path=video.parent / "config.json",
        product=Product(name=title or video.stem, options=plain),
        clips=(FolderClip(clip=unfinished if is_changing else examine(video)),),
    )
