"""`quota`, `settings`, `backup` and `dead-letters`."""

import json
from typing import Any

from clipferry.cli import shapes
from clipferry.cli.invocation import Invocation
from clipferry.domain.problems import Refusal, server
from clipferry.domain.queue.team_limits import TEAM_LIMITS
from clipferry.domain.settings import split_key
from clipferry.features.queueing.service import QueueingService
from clipferry.features.recovery.commands import BackUp, Restore, SettleDeadLetter
from clipferry.features.settings.model import AllSettings
from clipferry.features.settings.service import SettingsService
from clipferry.store.files.settings_defaults import settings_file


def quota(call: Invocation) -> None:
    console, _ = call.console, call.console.words
    today = call.app.queries.quota()
    console.answer(today.model_dump() | {"resets_at": shapes.time(today.resets_at)})
    if not console.wants_json:
        uploads = {"used": today.uploads_used, "limit": today.uploads_limit, "left": today.uploads_left}
        units = {"used": today.units_used, "limit": today.units_limit, "left": today.units_left}
        console.say(_("Uploads: {used} of {limit} used, {left} left", **uploads))
        console.say(
            _("Units, for thumbnails, playlists and captions: {used} of {limit} used, {left} left", **units)
        )
        console.say(_("Both are refilled at {time}.", time=_.time(today.resets_at)))
        if (forecast := call.app.service(QueueingService).forecast()).clips:
            console.say(_.forecast(forecast))


def get_setting(call: Invocation) -> None:
    call.settings.require_intact()
    key = call.arguments.key
    # The settings file answers without the database, which is slow to open and may be damaged.
    is_teams = call.home.is_in_team and key in TEAM_LIMITS
    is_in_file = key in call.settings.flat() and not split_key(key)[0] and not is_teams
    known = call.settings if is_in_file else AllSettings.found_in(call.home, call.settings)
    values = {key: known.get(key)} if key else known.flat()
    call.console.answer(values)
    for name, value in sorted(values.items()):
        call.console.show(_as_typed(value) if key else f"{name} = {_as_typed(value)}")


def set_setting(call: Invocation) -> None:
    key = call.arguments.key
    if split_key(key)[0]:
        call.app.prepare_practice()
    call.do(call.app.service(SettingsService).all().change(key, call.arguments.value))
    value = call.app.service(SettingsService).all().get(key)
    call.console.say(f"{key} = {_as_typed(value)}")
    call.console.answer({key: value})


def restore_settings(call: Invocation) -> None:
    _ = call.console.words
    settings_file(call.home).restore()
    call.console.say(_("The last good settings are back."))
    call.console.answer({"file": str(call.home.settings)})


def reset_settings(call: Invocation) -> None:
    _ = call.console.words
    settings_file(call.home).reset()
    call.console.say(_("Every setting is back at its default."))
    call.console.answer({"file": str(call.home.settings)})


def list_backups(call: Invocation) -> None:
    console, _ = call.console, call.console.words
    if call.app.home.is_in_team:
        raise Refusal(server.BACKUPS_ON_SERVER())
    backups = call.app.queries.backups()
    listed = [{"file": str(b.path), "made_at": shapes.time(b.made_at), "size": b.size} for b in backups]
    console.answer({"backups": listed})
    for backup in backups:
        console.show(f"{_.time(backup.made_at)}  {_.size(backup.size)}  {backup.path}")
    if not backups:
        console.show(_("There is no backup yet."))


def create_backup(call: Invocation) -> None:
    result = call.do(BackUp())
    call.console.say(str(result.file))
    call.console.answer(result.model_dump(mode="json"))


def restore(call: Invocation) -> None:
    call.do(Restore(file=call.arguments.file))
    call.console.answer({"file": str(call.arguments.file)})


def list_dead_letters(call: Invocation) -> None:
    console, _ = call.console, call.console.words
    letters = call.app.queries.dead_letters()
    console.answer(
        {"dead_letters": [letter.model_dump() | {"at": shapes.time(letter.at)} for letter in letters]}
    )
    for letter in letters:
        console.show(f"{letter.id}  {_.time(letter.at)}  {letter.type}  {letter.error}")
    if not letters:
        console.show(_("No command has crashed."))


def settle_dead_letter(call: Invocation) -> None:
    call.do(SettleDeadLetter(message_id=call.arguments.id, action=call.arguments.action))
    call.console.answer({})


def _as_typed(value: Any) -> str:
    return "" if value is None else value if isinstance(value, str) else json.dumps(value)
