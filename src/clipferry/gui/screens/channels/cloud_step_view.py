"""One of Google's pages: what to do there, beside a sketch of it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame, QWidget

from clipferry.gui.common.theme import GAP, MARGIN, PAD, TIGHT, Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, Part, column, panel, row
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.channels.cloud_steps import CloudStep
from clipferry.gui.screens.channels.sign_in_view import copy, numbered
from clipferry.gui.screens.channels.sketch import Sketch
from clipferry.gui.screens.channels.sketch_view import SketchView


def sketched_card(look: Look, sketch: Sketch, *instructions: Part) -> QFrame:
    _ = look.words
    words = column(*instructions, STRETCH, gap=10)
    caption = Text(_("A sketch. Google's own page may differ a little."), "small", centred=True)
    drawing = column(SketchView(look, sketch), caption, STRETCH, gap=TIGHT)
    return panel(row(words, drawing, gap=MARGIN, margin=PAD, grow=words), "card")


def numbered_moves(look: Look, moves: Sequence[str]) -> list[Part]:
    return [numbered(number, look.words(move)) for number, move in enumerate(moves, 1)]


def cloud_step_card(look: Look, step: CloudStep, visit: QWidget) -> QFrame:
    parts = [
        Text(look.words(step.summary), "heading"),
        row(visit, STRETCH),
        *numbered_moves(look, step.moves),
    ]
    if step.to_paste:
        value = Text(step.to_paste, "muted")
        parts.append(row(_copy_button(look, step.to_paste), value, gap=GAP, grow=value))
    return sketched_card(look, step.sketch, *parts)


def _copy_button(look: Look, text: str) -> Button:
    _ = look.words

    def take() -> None:
        copy(text)
        button.relabel(_("Copied"))

    button = Button(look, _("Copy"), take, "content-copy")
    return button
