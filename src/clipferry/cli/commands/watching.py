"""`watch` and `match`."""

import sys
from collections.abc import Mapping
from typing import TypeVar

from clipferry.cli import shapes
from clipferry.cli.console import Console, Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.channel import Channel
from clipferry.domain.clips.matching import Match
from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.problems import Refusal, plans
from clipferry.features.watching import text as say
from clipferry.features.watching.commands import AddWatch, MarkUploaded, RemoveWatch
from clipferry.features.watching.model import WatchOptions
from clipferry.features.watching.problems import FOLDER_AWAY
from clipferry.features.watching.service import WatchingService

T = TypeVar("T")


def add(call: Invocation) -> None:
    console, _, folder = call.console, call.console.words, call.arguments.folder
    call.app.prepare_practice()
    channel = _channel(call)
    defaults = call.settings.defaults_for(channel.id)
    privacy = Privacy(call.arguments.privacy) if call.arguments.privacy else defaults.privacy
    if privacy is None and _can_ask():
        privacy = _ask(console, _("Who may see your clips?"), {each: _.visibility(each) for each in Privacy})
    terms = WatchOptions(
        channel=channel.id, privacy=privacy or Privacy.PRIVATE, made_for_kids=bool(defaults.made_for_kids)
    )
    result = call.do(AddWatch(folder=folder, terms=terms))
    console.say(_("Watching {path} while the window is open, or “clipferry run --wait” runs.", path=folder))
    console.say(say.terms_in_words(terms, channel.title, _))
    if result.left_alone:
        console.say(say.left_alone(result.left_alone, _))
    console.answer({"folder": str(folder), **_terms_json(terms), **result.model_dump()})


def remove(call: Invocation) -> None:
    console, _, folder = call.console, call.console.words, call.arguments.folder
    call.do(RemoveWatch(folder=folder))
    console.say(_("{path} is no longer watched.", path=folder))
    console.answer({"folder": str(folder)})


def list_folders(call: Invocation) -> None:
    console, _ = call.console, call.console.words
    watches = call.app.service(WatchingService).all()
    titles = {channel.id: channel.title for channel in call.app.queries.channels()}
    listed = [
        {
            "folder": str(watch.folder),
            **_terms_json(watch.terms),
            "reachable": watch.is_reachable,
            "stuck": [{"file": str(file), **shapes.problem(problem, _)} for file, problem in watch.stuck],
        }
        for watch in watches
    ]
    console.answer({"watches": listed})
    if console.wants_json:
        return
    for watch in watches:
        console.say(str(watch.folder))
        console.say("  " + say.terms_in_words(watch.terms, titles.get(watch.terms.channel, "?"), _))
        if not watch.is_reachable:
            console.problem(FOLDER_AWAY(path=str(watch.folder)), "  ")
        for file, problem in watch.stuck:
            console.say(f"  {file.relative_to(watch.folder)}")
            console.problem(problem, "    ")
    if not watches:
        console.say(_("No folder is watched yet"))


def match(call: Invocation) -> Exit:
    console, _ = call.console, call.console.words
    call.app.prepare_practice()
    channel = call.app.service(WatchingService).channel(call.arguments.channel)
    console.hint(_("Reading the channel costs 2 quota units for every 50 videos."))
    found = call.app.service(WatchingService).compare(call.arguments.paths, channel)
    sure, marked = tuple(each for each in found.matches if each.is_sure), set()
    if call.arguments.mark and sure:
        marked = set(call.do(MarkUploaded(channel_id=channel.id, matches=sure)).marked)

    for each in () if console.wants_json else found.matches:
        console.say(f"{'[x]' if each.is_sure else '[ ]'} {each.clip.path}")
        console.say(f"    {each.video.title}  {call.app.video_url(each.video.id)}")
        console.say(f"    {say.evidence_in_words(each, _)}")
    for skip in found.skipped:
        console.say(_("Skipped {path}", path=skip.path))
        console.problem(skip.problem, "    ")
    console.say(say.comparison_in_words(found, _))
    if call.arguments.mark:
        console.say(say.marked(len(marked), _))
    elif sure:
        console.say(_("Add --mark to mark the sure ones. Doubtful ones can be ticked in the window."))
    matches = [_match_json(each, each.clip.path in marked) for each in found.matches]
    skipped = [shapes.skipped(skip, _) for skip in found.skipped]
    read = {"channel_id": channel.id, "videos": found.videos, "units": found.units}
    console.answer(read | {"matches": matches, "skipped": skipped})
    return Exit.NEEDS_ATTENTION if any(skip.is_fault for skip in found.skipped) else Exit.DONE


def _channel(call: Invocation) -> Channel:
    _ = call.console.words
    try:
        return call.app.service(WatchingService).channel(call.arguments.channel)
    except Refusal as refusal:
        if refusal.problem.code != plans.CHANNEL_NOT_CHOSEN.code or not _can_ask():
            raise
    titles = {channel: channel.title for channel in call.app.queries.channels()}
    return _ask(call.console, _("Which channel do new clips go to?"), titles)


def _can_ask() -> bool:
    return sys.stdin is not None and sys.stdin.isatty()


def _ask(console: Console, question: str, labels: Mapping[T, str]) -> T:
    answers = {str(number): value for number, value in enumerate(labels, 1)}
    while True:
        console.hint("\n".join([question, *(f"  {n}. {labels[value]}" for n, value in answers.items())]))
        if not (line := sys.stdin.readline()):
            raise KeyboardInterrupt
        if line.strip() in answers:
            return answers[line.strip()]


def _terms_json(terms: WatchOptions) -> shapes.Json:
    return {"channel_id": terms.channel, "privacy": terms.privacy, "made_for_kids": terms.made_for_kids}


def _match_json(found: Match, is_marked: bool) -> shapes.Json:
    return {
        "file": str(found.clip.path),
        "product": found.product_name,
        "video_id": found.video.id,
        "title": found.video.title,
        "episode": found.episode,
        "evidence": found.evidence,
        "sure": found.is_sure,
        "marked": is_marked,
    }
