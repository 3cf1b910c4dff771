"""`products assign` and `products unassign`."""

from pathlib import Path

from clipferry.cli import shapes
from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.problems import has_error
from clipferry.features.products.commands import AssignClips, ClipsAssigned, UnassignClips
from clipferry.intake.folders import real_path


def assign(call: Invocation) -> Exit:
    videos = tuple(_whole(video) for video in call.arguments.videos)
    return _report(call, call.do(AssignClips(videos=videos, folder=_whole(call.arguments.to))))


def unassign(call: Invocation) -> Exit:
    videos = tuple(_whole(video) for video in call.arguments.videos)
    return _report(call, call.do(UnassignClips(videos=videos)))


def _whole(path: Path) -> Path:
    """As a scan names it, so that a product is not known by two paths."""
    return real_path(path) if ".." in path.parts else path.absolute()


def _report(call: Invocation, result: ClipsAssigned) -> Exit:
    console, _ = call.console, call.console.words
    changed = [each for each in result.clips if each.outcome != "unchanged"]
    for each in changed:
        for clip in each.left:
            console.say(f"- {clip}")
        if each.clip:
            console.say(f"+ {each.clip}")
    console.problems(result.problems)
    console.say(
        _(
            "Clips changed: {changed} · Unchanged: {unchanged} · Changed in the queue: {queued}",
            changed=len(changed),
            unchanged=len(result.clips) - len(changed),
            queued=sum(len(each.tasks) for each in changed),
        )
    )
    problems = [shapes.problem(problem, _) for problem in result.problems]
    console.answer(result.model_dump(mode="json") | {"problems": problems})
    return Exit.NEEDS_ATTENTION if has_error(result.problems) else Exit.DONE
