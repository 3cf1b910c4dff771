"""The folders that were skipped, and what can be done about them."""

from collections.abc import Callable, Collection, Iterator
from functools import partial
from pathlib import Path

from clipferry.domain.clips.product import SkipCode, Skipped
from clipferry.gui.common.display_values import Action, Badge, Note, Tone
from clipferry.gui.screens.sorting.sorting_launcher import is_loose
from clipferry.i18n.translator import Translator

_MOST_EXPLAINED = 100


def summary(skipped: Collection[Skipped], _: Translator) -> Badge | None:
    text = _.plural("{count} folder skipped", "{count} folders skipped", len(skipped))
    if faults := sum(each.is_fault for each in skipped):
        return Badge(_("{skipped}, {count} with an error", skipped=text, count=faults), Tone.ERROR)
    return Badge(text) if skipped else None


def reasons(
    skipped: Collection[Skipped],
    edit: Callable[[Path], object],
    sort: Callable[[list[Path]], object],
    _: Translator,
) -> list[Note]:
    edits = {SkipCode.NO_CONFIG: _("Make this a product"), SkipCode.BAD_CONFIG: _("Edit product")}

    def mends(each: Skipped) -> Iterator[Action]:
        if is_loose(each):
            yield Action(_("Sort these clips"), partial(sort, [each.path]), target=str(each.path))
        if each.code in edits:
            yield Action(edits[each.code], partial(edit, each.path), target=str(each.path))

    notes = [
        Note(
            _.cause(each.problem),
            Tone.ERROR if each.is_fault else Tone.INFO,
            f"{_.fix(each.problem)}\n{each.path}",
            tuple(mends(each)),
        )
        for each in sorted(skipped, key=lambda each: not each.is_fault)[:_MOST_EXPLAINED]
    ]
    more = len(skipped) - len(notes)
    return [*notes, Note(_("And {count} more.", count=more))] if more else notes
