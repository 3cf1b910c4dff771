"""What is left to do in YouTube Studio, for the seller to tick off."""

from collections.abc import Collection, Sequence
from enum import StrEnum
from functools import partial

from PySide6.QtCore import Signal

from clipferry.domain.clips.product_form import KnownProduct
from clipferry.domain.problems import Problem
from clipferry.domain.text.translatable import translatable
from clipferry.features.products.commands import SetStudioAbility, TickStudioStep
from clipferry.features.products.model import StudioClip, StudioStep, link_to_tag
from clipferry.features.products.service import ProductsService
from clipferry.gui.common.display_values import Action, Badge, Note, Option, Row, Tone
from clipferry.gui.common.lazy_list_model import LazyListModel
from clipferry.gui.common.picture_cache import PictureCache
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session

__all__ = ["StudioStep", "StudioViewModel"]

_STEPS = {
    StudioStep.TAG_PRODUCT: translatable("Tag the product"),
    StudioStep.RELATED_VIDEO: translatable("Set a related video"),
}


class Scope(StrEnum):
    """The Shorts that a tick is for."""

    CLIP = "clip"
    PRODUCT = "product"
    CHANNEL = "channel"


class StudioViewModel(ScreenViewModel):
    outdated = Signal()
    """The Shorts are to be read again."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pictures = session.shared(PictureCache)
        self._position = 0
        self._shorts: list[StudioClip] = []
        self._products: Sequence[KnownProduct] = ()
        self.channel_id = ""
        self.scope = Scope.CLIP
        self.clips: list[StudioClip] = []
        """Those of the chosen channel."""
        self.rows = LazyListModel(self._row, self)
        self._pictures.arrived.connect(self.rows.redraw)

    @property
    def left(self) -> int:
        """On all channels."""
        others = (clip for clip in self._shorts if clip.channel_id != self.channel_id)
        return sum(not clip.is_done for clip in (*self.clips, *others))

    @property
    def chosen(self) -> StudioClip | None:
        return self.clips[self._position] if self.clips else None

    @property
    def steps(self) -> list[Option]:
        return [Option(step, self._session.words(label)) for step, label in _STEPS.items()]

    @property
    def channels(self) -> list[Option]:
        """Those that have Shorts."""
        used = {clip.channel_id for clip in self._shorts}
        return [Option(each.id, each.title) for each in self._session.channels if each.id in used]

    @property
    def scopes(self) -> list[Option]:
        _ = self._session.words
        of_product = len(self._within(Scope.PRODUCT))
        return [
            Option(Scope.CLIP, _("Tick for this Short")),
            Option(Scope.PRODUCT, _("Tick for this product's Shorts ({count})", count=of_product)),
            Option(Scope.CHANNEL, _("Tick for all Shorts ({count})", count=len(self.clips))),
        ]

    def is_ticked(self, step: StudioStep) -> bool:
        return all(step in clip.done for clip in self._within(self.scope))

    def product_name(self) -> str:
        return self.chosen.product_name if self.chosen else ""

    def related_title(self) -> str:
        return self.chosen.related_title if self.chosen else ""

    def product_link(self) -> str:
        key = self.chosen and self.chosen.product_key
        products = (known.product for known in self._products if known.product)
        return next((link_to_tag(product) for product in products if product.key == key), "")

    def show(self, shorts: list[StudioClip], products: Sequence[KnownProduct]) -> None:
        """Finished ones go to the end only now, so that no row jumps away as it is ticked."""
        session, before = self._session, self.chosen and self.chosen.video_id
        own = {channel.id for channel in session.channels if session.may_publish(channel.id)}
        self._shorts, self._products = [clip for clip in shorts if clip.channel_id in own], products
        if self.channel_id not in (ids := [option.value for option in self.channels]):
            self.channel_id = ids[0] if ids else ""
        of_channel = (clip for clip in self._shorts if clip.channel_id == self.channel_id)
        self.clips = sorted(of_channel, key=lambda clip: clip.is_done)
        self.rows.resize(len(self.clips))
        self.choose(next((at for at, clip in enumerate(self.clips) if clip.video_id == before), 0))

    def choose(self, position: int) -> None:
        self._position = position
        self.rows.redraw()
        self.changed.emit()

    def choose_channel(self, channel_id: str) -> None:
        others = [clip for clip in self._shorts if clip.channel_id != self.channel_id]
        self.channel_id, self.scope = channel_id, Scope.CLIP
        self.show([*self.clips, *others], self._products)

    def choose_scope(self, scope: Scope) -> None:
        self.scope = scope
        self.changed.emit()

    def set_possible(self, step: StudioStep, is_possible: bool) -> None:
        self.clips = [c._replace(possible=_with(c.possible, step, is_possible)) for c in self.clips]
        self._send(SetStudioAbility(channel_id=self.channel_id, step=step, is_possible=is_possible))

    def open(self) -> None:
        if clip := self.chosen:
            self._session.link_wanted.emit(
                self._session.app.service(ProductsService).studio_url(clip.video_id)
            )

    def tick(self, step: StudioStep, is_done: bool) -> None:
        _ = self._session.words
        ids = [clip.video_id for clip in self._within(self.scope) if (step in clip.done) != is_done]
        if ids:
            self._tick(ids, step, is_done)
        if len(ids) > 1:
            count = len(ids)
            text = (
                _("Shorts ticked: {count}", count=count)
                if is_done
                else _("Ticks taken off: {count}", count=count)
            )
            undo = Action(_("Undo"), partial(self._tick, ids, step, not is_done), "undo", f"{step}{ids}")
            self._session.told.emit(Note(text, Tone.GOOD, actions=(undo,)))

    def _tick(self, ids: Sequence[str], step: StudioStep, is_done: bool) -> None:
        self.clips, self._shorts = (
            _ticked(each, set(ids), step, is_done) for each in (self.clips, self._shorts)
        )
        self._send(TickStudioStep(video_id=ids[0], more_video_ids=tuple(ids[1:]), step=step, is_done=is_done))

    def _send(self, command: SetStudioAbility | TickStudioStep) -> None:
        """The change is shown at once, and taken back if it is refused."""

        def refused(problem: Problem) -> None:
            self._session.tell(problem)
            self.outdated.emit()

        self._session.send(command, refused=refused)
        self.choose(self._position)

    def _within(self, scope: Scope) -> list[StudioClip]:
        if (chosen := self.chosen) is None or scope is Scope.CHANNEL:
            return self.clips
        if scope is Scope.CLIP:
            return [chosen]
        return [clip for clip in self.clips if clip.product_key == chosen.product_key]

    def _row(self, position: int) -> Row | None:
        if position >= len(self.clips):
            return None
        _, clip = self._session.words, self.clips[position]
        left = tuple(Badge(label, Tone.WARNING) for step, label in self.steps if step in clip.left)
        return Row(
            title=clip.title,
            badges=left or (Badge(_("Nothing left to do"), Tone.GOOD),),
            remark=Badge(clip.product_name),
            picture=self._pictures.of(clip.file),
            video=clip.file,
            is_selected=position == self._position,
        )


def _with(steps: frozenset[StudioStep], step: StudioStep, is_in: bool) -> frozenset[StudioStep]:
    return steps | {step} if is_in else steps - {step}


def _ticked(
    clips: list[StudioClip], ids: Collection[str], step: StudioStep, is_done: bool
) -> list[StudioClip]:
    return [c._replace(done=_with(c.done, step, is_done)) if c.video_id in ids else c for c in clips]
