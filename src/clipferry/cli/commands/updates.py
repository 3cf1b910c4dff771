"""`update`."""

import os
from typing import Any

from clipferry import __version__
from clipferry.app.logging.setup import start_logs
from clipferry.cli import shapes
from clipferry.cli.commands.window import has_display
from clipferry.cli.invocation import Invocation
from clipferry.desktop.launch import LaunchRequest
from clipferry.features.updates.model import Release
from clipferry.features.updates.service import UpdatesService, why_no_updates


def check(call: Invocation) -> None:
    console, _ = call.console, call.console.words
    if problem := why_no_updates():
        console.problem(problem)
        console.answer(_answer(call, None) | {"off": shapes.problem(problem, _)})
        return
    if release := _find(call, UpdatesService(call.home)):
        console.say(_("To install it, run “clipferry update install”."))
    console.answer(_answer(call, release))


def install(call: Invocation) -> None:
    console, _, updates = call.console, call.console.words, UpdatesService(call.home)
    if release := _find(call, updates):
        start_logs(call.home, call.settings.log_level)
        console.say(_("Downloading {size}…", size=_.size(release.size)))
        updates.prepare(release, lambda _bytes: None)
        updates.install(release)
        updates.prune()
        console.say(_("Clipferry is updated to version {number}.", number=release.version))
    console.answer(_answer(call, release) | {"installed": release is not None})


def try_out(call: Invocation) -> int:
    if not has_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    status = call.open_window(call.home, LaunchRequest(trial=True))
    _ = call.console.words
    call.console.say(_("Version {number}", number=__version__))
    call.console.answer({"version": __version__})
    return status


def _find(call: Invocation, updates: UpdatesService) -> Release | None:
    console, _ = call.console, call.console.words
    if release := updates.check():
        console.say(_("Version {number} is available.", number=release.version))
        console.say(release.notes_in(_.language))
    else:
        console.say(_("You have the newest version."))
    return release


def _answer(call: Invocation, release: Release | None) -> dict[str, Any]:
    notes = release and release.notes_in(call.settings.language)
    available = release and {"version": release.version, "size": release.size, "notes": notes}
    return {"version": __version__, "available": available, "off": None, "installed": False}
