"""`check`, `add` and `upload`."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from textwrap import indent
from typing import cast

from clipferry.app import add_clips, check_clips
from clipferry.app.add_clips import Import
from clipferry.bus.envelope import Message
from clipferry.bus.events import QueueingProgress
from clipferry.cli.commands import running
from clipferry.cli.commands.tasks import tasks_json
from clipferry.cli.console import Console, Exit
from clipferry.cli.invocation import Invocation
from clipferry.cli.progress import progress_line
from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.product import Options, ProductFolder
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.planning.posting_order import grouped
from clipferry.domain.problems import team
from clipferry.domain.queue.tasks import Status
from clipferry.features.queueing.commands import ClipsQueued, StartUpload
from clipferry.features.queueing.scan import scan
from clipferry.features.queueing.service import QueueingService
from clipferry.features.queueing.text import start_progress
from clipferry.features.watching.service import WatchingService


def check(call: Invocation) -> Exit:
    console, _ = call.console, call.console.words
    folders, skipped, choices = _scan(call, call.arguments.paths)
    planned, advice = check_clips.check(call.home, folders, choices, call.settings), None
    if check_clips.has_unused_channel(call.home, planned):
        planned, advice = call.app.service(WatchingService).first_use.with_warnings(folders, planned)
    found = Import(planned, skipped, advice=advice)
    console.answer(found.as_json(_))
    if not console.wants_json:
        _show(console, found, folders, in_full=True)
        ready = sum(clip.will_upload for clip in found.clips)
        console.say(_.plural("{count} clip would be uploaded.", "{count} clips would be uploaded.", ready))
    return _status(found)


def add(call: Invocation) -> Exit:
    found = queue(call, call.arguments.paths)
    call.console.answer(found.as_json(call.console.words))
    return _status(found)


def upload(call: Invocation, paths: Sequence[Path] = ()) -> Exit:
    found = queue(call, paths or call.arguments.paths)
    status = running.work(call)
    if call.console.wants_json:
        call.console.answer(found.as_json(call.console.words) | tasks_json(call))
    return _status(found) or status


def queue(call: Invocation, paths: Sequence[Path]) -> Import:
    console, _ = call.console, call.console.words
    call.app.prepare_practice()
    scanned = _scan(call, paths)
    found = add_clips.add(call.app, scanned, partial(_start, call))
    _show(console, found, scanned.folders, in_full=False)
    for clip in found.privacy_changed:
        privacy = _.visibility(call.arguments.privacy)
        console.say(_("{file} is now: {privacy}", file=clip.clip.path.name, privacy=privacy))
    console.say(_.plural("{count} clip queued.", "{count} clips queued.", len(found.queued)))
    if call.home.is_in_team and call.app.queries.tasks(ids=found.queued, statuses=[Status.AWAITING_APPROVAL]):
        console.problem(team.AWAITS_APPROVAL())
    if (forecast := call.app.service(QueueingService).forecast()).clips:
        console.say(_.forecast(forecast))
    if forecast.late:
        console.say(_.late(forecast))
    return found


def _start(call: Invocation, command: StartUpload) -> ClipsQueued:
    _ = call.console.words
    with progress_line(call.console) as show:

        def follow(message: Message) -> None:
            show(start_progress(cast(QueueingProgress, message.payload), _))

        unsubscribe = call.app.bus.subscribe(QueueingProgress.TYPE, follow)
        try:
            return call.do(command)
        except KeyboardInterrupt:
            batch = command.task_batch_id[:8]
            call.console.hint(_("The clips are still added. To stop them: clipferry cancel {id}", id=batch))
            raise
        finally:
            unsubscribe()


def _scan(call: Invocation, paths: Sequence[Path]) -> add_clips.Scanned:
    arguments = call.arguments
    options = Options(channel=arguments.channel, template=arguments.template, privacy=arguments.privacy)
    return add_clips.partition_scan(
        scan(paths),
        options,
        again=arguments.again,
        also_channels=arguments.also_channel,
        mix_products=arguments.mix_products,
    )


def _status(found: Import) -> Exit:
    return Exit.NEEDS_ATTENTION if found.is_faulty else Exit.DONE


def _show(console: Console, found: Import, folders: Sequence[ProductFolder], *, in_full: bool) -> None:
    _ = console.words
    shown = (clip for clip in found.clips if in_full or clip.problems)
    copies = Counter(clip.clip.path for clip in found.clips)
    of_folder = {folder.path: folder.problems for folder in folders}
    for clips in grouped(shown, lambda clip: clip.folder):
        name, folder = clips[0].product_name, clips[0].folder
        console.say(f"{name}  ({folder})")
        shared = [each for each in of_folder[folder] if any(each in clip.problems for clip in clips)]
        for problem in shared:
            console.problem(problem, "  ")
        for clip in clips:
            own = [problem for problem in clip.problems if problem not in shared]
            if in_full or own:
                channel = f" ({clip.channel_id})" if copies[clip.clip.path] > 1 and clip.channel_id else ""
                console.say(f"  {clip.video_number}. {clip.clip.path.name}{channel}")
            if in_full and clip.clip.facts:
                console.say(indent(_details(console, clip), "     "))
            for problem in own:
                console.problem(problem, "     ")
    for skip in found.skipped:
        console.say(_("Skipped {path}", path=skip.path))
        console.problem(skip.problem, "     ")
    if found.advice:
        console.problem(found.advice)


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
