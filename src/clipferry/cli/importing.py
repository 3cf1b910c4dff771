"""`check`, `add` and `upload`."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from textwrap import indent

from clipferry.app import checking
from clipferry.app.importing import read_folders
from clipferry.cli import running, shapes
from clipferry.cli.console import Console, Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.clip import Kind
from clipferry.domain.metadata import Visibility
from clipferry.domain.plan import Choices, PlannedClip
from clipferry.domain.problems import Problem
from clipferry.domain.product import Options, ProductFolder, Skipped
from clipferry.domain.tasks import UNFINISHED
from clipferry.messages.commands import EditTask, StartUpload


@dataclass(frozen=True)
class Import:
    clips: list[PlannedClip]
    skipped: list[Skipped]

    @property
    def status(self) -> Exit:
        is_faulty = any(clip.is_refused for clip in self.clips) or any(skip.is_fault for skip in self.skipped)
        return Exit.NEEDS_ATTENTION if is_faulty else Exit.DONE

    def as_json(self, console: Console) -> shapes.Json:
        return {
            "clips": [shapes.clip(clip, console.words) for clip in self.clips],
            "skipped": [shapes.skipped(skip, console.words) for skip in self.skipped],
        }


def check(call: Invocation) -> Exit:
    console, _ = call.console, call.console.words
    folders, skipped, choices = _scan(call, call.arguments.paths, remember=False)
    found = Import(checking.check(call.home, folders, choices, call.settings), skipped)
    console.answer(found.as_json(console))
    if not console.wants_json:
        _show(console, found, in_full=True)
        ready = sum(clip.will_upload for clip in found.clips)
        console.say(_.plural("{count} clip would be uploaded.", "{count} clips would be uploaded.", ready))
    return found.status


def add(call: Invocation) -> Exit:
    found = queue(call, call.arguments.paths)
    call.console.answer(found.as_json(call.console))
    return found.status


def upload(call: Invocation, paths: Sequence[Path] = ()) -> Exit:
    found = queue(call, paths or call.arguments.paths)
    status = running.work(call)
    if call.console.wants_json:
        call.console.answer(found.as_json(call.console) | running.tasks_json(call))
    return found.status or status


def queue(call: Invocation, paths: Sequence[Path]) -> Import:
    console, _ = call.console, call.console.words
    call.app.prepare_practice()
    folders, skipped, choices = _scan(call, paths, remember=True)
    planned = call.app.preview(folders, choices)
    result = call.do(StartUpload(videos=tuple(clip for clip in planned if not clip.is_refused)))
    late = {
        Path(refused["file"]): Problem.model_validate(refused["problem"]) for refused in result["refused"]
    }
    found = Import([_with_problem(clip, late.get(clip.clip.path)) for clip in planned], skipped)

    _show(console, found, in_full=False)
    _apply_privacy_to_queued(call, planned)
    console.say(_.plural("{count} clip queued.", "{count} clips queued.", len(result["queued"])))
    if (forecast := call.app.forecast()).clips:
        console.say(_.forecast(forecast))
    if forecast.late:
        console.say(_.late(forecast))
    return found


def _apply_privacy_to_queued(call: Invocation, planned: Sequence[PlannedClip]) -> None:
    """Whoever says `--privacy private` must not see the clip go public because it was queued before."""
    _, privacy = call.console.words, call.arguments.privacy
    for clip in planned if privacy else ():
        earlier, seen = clip.earlier, clip.metadata.visibility
        is_as_asked = privacy == (Visibility.PUBLIC if seen is Visibility.SCHEDULED else seen)
        if (
            clip.is_repeat
            and earlier
            and earlier.task_id
            and earlier.status in UNFINISHED
            and not is_as_asked
        ):
            call.do(EditTask(task_id=earlier.task_id, privacy=privacy))
            call.console.say(
                _("{file} is now: {privacy}", file=clip.clip.path.name, privacy=_.visibility(privacy))
            )


def _scan(
    call: Invocation, paths: Sequence[Path], *, remember: bool
) -> tuple[list[ProductFolder], list[Skipped], Choices]:
    arguments = call.arguments
    found = list(read_folders(call.home, paths, remember=remember))
    folders = [folder for folder in found if isinstance(folder, ProductFolder)]
    every_clip = (entry.clip.path for folder in folders for entry in folder.clips)
    choices = Choices(
        for_all=Options(channel=arguments.channel, template=arguments.template, privacy=arguments.privacy),
        upload_again=frozenset(every_clip if arguments.again else ()),
    )
    return folders, [skip for skip in found if isinstance(skip, Skipped)], choices


def _with_problem(clip: PlannedClip, problem: Problem | None) -> PlannedClip:
    return clip.model_copy(update={"problems": (*clip.problems, problem)}) if problem else clip


def _show(console: Console, found: Import, *, in_full: bool) -> None:
    _ = console.words
    shown = (clip for clip in found.clips if in_full or clip.problems)
    for (name, folder), clips in groupby(shown, lambda clip: (clip.product_name, clip.folder)):
        console.say(f"{name}  ({folder})")
        for clip in clips:
            console.say(f"  {clip.video_number}. {clip.clip.path.name}")
            if in_full and clip.clip.facts:
                console.say(indent(_details(console, clip), "     "))
            for problem in clip.problems:
                console.problem(problem, "     ")
    for skip in found.skipped:
        console.say(_("Skipped {path}", path=skip.path))
        console.problem(skip.problem, "     ")


def _details(console: Console, clip: PlannedClip) -> str:
    _, metadata = console.words, clip.metadata
    privacy = _.visibility(metadata.privacy)
    if metadata.publish_at:
        privacy = _("Private until {time}, then public", time=_.time(metadata.publish_at))
    facts = [
        _("Short") if clip.kind is Kind.SHORT else _("Video"),
        _.duration(clip.clip.facts.duration_s) if clip.clip.facts else "",
        _.size(clip.clip.size),
        privacy,
        _("Made for kids") if metadata.made_for_kids else "",
        clip.channel_id,
    ]
    return "\n".join(
        (" · ".join(filter(None, facts)), metadata.title, indent(metadata.description, "| ", bool))
    )
