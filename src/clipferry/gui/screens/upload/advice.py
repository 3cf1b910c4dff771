"""What is said beside the table, about the import as a whole."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.screens.upload.preview import Preview
from clipferry.i18n.translator import Translator


def advice(
    preview: Preview,
    _: Translator,
    *,
    spread: Callable[[], object],
    compare: Callable[[], object],
    make_public: Callable[[], object] | None,
    remove: Callable[[Sequence[Path]], object],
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
    if make_public and (count := preview.counts.off_schedule):
        text = _("Clips that are not public do not follow the schedule: {count}", count=count)
        notes.append(Note(text, Tone.WARNING, actions=(Action(_("Publish all on schedule"), make_public),)))
    if older := preview.posted_elsewhere:
        text = _("Clips that their first channel has already go only to the other: {count}", count=len(older))
        notes.append(
            Note(
                text,
                actions=(
                    Action(_("Leave those out"), partial(remove, older), target=str(hash(tuple(older)))),
                ),
            )
        )
    return notes
