"""What is said above the queue, because it concerns many clips or none."""

from clipferry.bus.events import SystemStatus
from clipferry.domain.problems import data, uploads
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.screens.queue.actions_viewmodel import ActionsViewModel
from clipferry.gui.screens.queue.overview import Snapshot
from clipferry.i18n.translator import Translator

PACING_WAITS = {uploads.PACED.code, uploads.ON_BREAK.code, uploads.STOPPING_MANY.code}


def banners(
    snapshot: Snapshot | None, status: SystemStatus | None, controls: ActionsViewModel, _: Translator
) -> list[Note]:
    notes = [controls.note(status.halted_by)] if status and status.halted_by else []
    if not snapshot:
        return notes
    for wait in snapshot.outlook.waits:
        if wait.code in data.UNUSABLE_SETTINGS:
            continue
        note = controls.note(wait)
        notes.append(Note(f"{note.text} {note.detail}", Tone.INFO) if wait.code in PACING_WAITS else note)
    notes += map(controls.notice, snapshot.notices)
    if snapshot.forecast and snapshot.forecast.late:
        notes.append(Note(_.late(snapshot.forecast), Tone.WARNING))
    if letters := len(snapshot.dead_letters):
        text = _.plural(
            "{count} command could not be carried out.", "{count} commands could not be carried out.", letters
        )
        show = Action(_("Show me"), controls.dead_letters_wanted.emit)
        notes.append(Note(text, Tone.ERROR, actions=(show,)))
    if status and status.role == "following":
        notes.append(Note(_("Another copy of Clipferry is doing the uploads. This window follows along.")))
    return notes
