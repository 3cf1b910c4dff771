"""What is said above Start, about the import as a whole."""

from collections.abc import Callable

from clipferry.app.words import Words
from clipferry.gui.display import Action, Note, Tone
from clipferry.gui.upload.preview import Preview


def advice(
    preview: Preview,
    _: Words,
    *,
    spread: Callable[[], object],
    compare: Callable[[], object],
    make_public: Callable[[], object] | None,
) -> list[Note]:
    """`make_public` is offered where the import has a schedule of its own."""
    notes = []
    if preview.first_use:
        action = Action(_("Compare with the channel"), compare)
        notes.append(Note(_.cause(preview.first_use), Tone.WARNING, actions=(action,)))
    if late := _.late(preview.forecast) if preview.forecast else "":
        notes.append(Note(late, Tone.WARNING))
    if preview.flood:
        notes.append(
            Note(_.cause(preview.flood), Tone.WARNING, actions=(Action(_("Spread them out"), spread),))
        )
    if make_public and preview.off_schedule:
        text = _("Clips that are not public do not follow the schedule: {count}", count=preview.off_schedule)
        notes.append(Note(text, Tone.WARNING, actions=(Action(_("Publish all on schedule"), make_public),)))
    return notes
