"""The tab “To do in Studio”."""

from PySide6.QtWidgets import QCheckBox, QStackedWidget, QWidget

from clipferry.gui.common.theme import GAP, PAD, PANE_WIDTH, Look
from clipferry.gui.common.widgets.basics import (
    STRETCH,
    Button,
    Part,
    card,
    column,
    empty_state,
    panel,
    row,
    rule,
    scrolling,
    stack,
)
from clipferry.gui.common.widgets.clip_list import ClipList
from clipferry.gui.common.widgets.copy_button import CopyButton
from clipferry.gui.common.widgets.inputs import Choice
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.products.studio_viewmodel import StudioStep, StudioViewModel


class StudioPage(QStackedWidget):
    def __init__(self, look: Look, studio: StudioViewModel) -> None:
        super().__init__()
        _ = look.words
        self._studio = studio
        self._channel = Choice(_("Channel"), 14, studio.choose_channel)
        self._abilities = {
            StudioStep.TAG_PRODUCT: _check_box("YouTube Shopping"),
            StudioStep.RELATED_VIDEO: _check_box(_("Advanced features")),
        }
        for step, box in self._abilities.items():
            box.clicked.connect(lambda is_on, step=step: studio.set_possible(step, is_on))
        has = Text(_("This channel has:"), "muted", wraps=False)
        clips = ClipList(look, studio.rows, _("Uploaded Shorts"))
        clips.chosen.connect(studio.choose)
        listing, self._pane = card(clips, margin=GAP), _Pane(look, studio)
        pane = card(scrolling(column(self._pane)), margin=0)
        pane.setFixedWidth(PANE_WIDTH)
        ask = _(
            "With YouTube Shopping you can tag the product in a Short, and with advanced features you can "
            "link it to a longer video. YouTube does not tell Clipferry which you have, so tick them above."
        )
        unable = empty_state(look, "checkbox-marked-circle-outline", _("What can this channel do?"), ask)
        self._work = stack(panel(unable, "card"), panel(row(listing, pane, gap=12, grow=listing)))
        why = _(
            "Viewers cannot click a link under a Short. They can click a tagged product, a related video, "
            "and the page of links on your channel's profile."
        )
        empty = empty_state(
            look, "checkbox-marked-circle-outline", _("Your uploaded Shorts will be listed here"), why
        )
        top = row(self._channel, has, *self._abilities.values(), STRETCH, gap=12)
        self.addWidget(panel(empty, "card"))
        self.addWidget(panel(column(top, self._work, grow=self._work)))

    def refresh(self) -> None:
        studio, clip = self._studio, self._studio.chosen
        self.setCurrentIndex(clip is not None)
        if clip:
            self._channel.offer(channels := studio.channels, studio.channel_id)
            self._channel.setVisible(len(channels) > 1)
            for step, box in self._abilities.items():
                box.setChecked(step in clip.possible)
            self._work.setCurrentIndex(bool(clip.possible))
            self._pane.refresh()


class _Pane(QWidget):
    """The chosen Short's steps, each with what is pasted for it."""

    def __init__(self, look: Look, studio: StudioViewModel) -> None:
        super().__init__()
        _ = look.words
        self._studio = studio
        self._title = Text(role="strong")
        self._scope = Choice(_("Which Shorts a tick is for"), 12, studio.choose_scope)
        self._ticks = {step: _check_box(label) for step, label in studio.steps}
        for step, box in self._ticks.items():
            box.clicked.connect(lambda is_on, step=step: studio.tick(step, is_on))
        self._link = CopyButton(look, _("Copy the link"), studio.product_link)
        name = CopyButton(look, _("Copy the name"), studio.product_name)
        self._related = CopyButton(look, _("Copy the long video's title"), studio.related_title)
        self._no_related = Text(
            _("This product has no long video yet. Set any other, or tick to skip it."), "small"
        )
        copies: dict[StudioStep, tuple[Part, ...]] = {
            StudioStep.TAG_PRODUCT: (row(self._link, name, gap=6),),
            StudioStep.RELATED_VIDEO: (self._related, self._no_related),
        }
        self._steps = {step: panel(column(box, *copies[step], gap=4)) for step, box in self._ticks.items()}
        self.setLayout(
            column(
                self._title,
                Button(look, _("Open in YouTube Studio"), studio.open, "open-in-new", "main"),
                rule(),
                self._scope,
                *self._steps.values(),
                STRETCH,
                margin=PAD,
            )
        )

    def refresh(self) -> None:
        studio = self._studio
        if clip := studio.chosen:
            self._title.setText(clip.title)
            self._scope.offer(studio.scopes, studio.scope)
            self._link.setVisible(bool(studio.product_link()))
            self._related.setVisible(bool(clip.related_title))
            self._no_related.setVisible(not clip.related_title)
            for step, box in self._ticks.items():
                box.setChecked(studio.is_ticked(step))
                self._steps[step].setVisible(step in clip.possible)


def _check_box(label: str) -> QCheckBox:
    box = QCheckBox(label)
    box.setAccessibleName(label)
    return box
