"""What is left to do in YouTube Studio, for the seller to tick off."""

from clipferry.domain.text.translatable import translatable
from clipferry.features.products.commands import TickStudioStep
from clipferry.features.products.model import StudioClip, StudioStep
from clipferry.features.products.service import ProductsService
from clipferry.gui.common.display_values import Badge, Option, Row, Tone
from clipferry.gui.common.lazy_list_model import LazyListModel
from clipferry.gui.common.picture_cache import PictureCache
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session

__all__ = ["StudioStep", "StudioViewModel"]

_STEPS = {
    StudioStep.TAG_PRODUCT: translatable("Tag the product"),
    StudioStep.RELATED_VIDEO: translatable("Set a related video"),
}


class StudioViewModel(ScreenViewModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pictures = session.shared(PictureCache)
        self._position = 0
        self.clips: list[StudioClip] = []
        self.rows = LazyListModel(self._row, self)
        self._pictures.arrived.connect(self.rows.redraw)

    @property
    def left(self) -> int:
        return sum(not clip.is_done for clip in self.clips)

    @property
    def chosen(self) -> StudioClip | None:
        return self.clips[self._position] if self.clips else None

    @property
    def steps(self) -> list[Option]:
        return [Option(step, self._session.words(label)) for step, label in _STEPS.items()]

    def show(self, clips: list[StudioClip]) -> None:
        """Finished ones go to the end only now, so that no row jumps away as it is ticked."""
        before = self.chosen and self.chosen.video_id
        self.clips = sorted(clips, key=lambda clip: clip.is_done)
        self.rows.resize(len(clips))
        self.choose(next((at for at, clip in enumerate(self.clips) if clip.video_id == before), 0))

    def choose(self, position: int) -> None:
        self._position = position
        self.rows.redraw()
        self.changed.emit()

    def open(self) -> None:
        if clip := self.chosen:
            self._session.link_wanted.emit(
                self._session.app.service(ProductsService).studio_url(clip.video_id)
            )

    def tick(self, step: StudioStep, is_done: bool) -> None:
        if clip := self.chosen:
            done = clip.done | {step} if is_done else clip.done - {step}
            self.clips[self._position] = clip._replace(done=done)
            self._session.send(TickStudioStep(video_id=clip.video_id, step=step, is_done=is_done))
            self.choose(self._position)

    def _row(self, position: int) -> Row | None:
        if position >= len(self.clips):
            return None
        _, clip = self._session.words, self.clips[position]
        left = tuple(Badge(label, Tone.WARNING) for step, label in self.steps if step not in clip.done)
        return Row(
            title=clip.title,
            badges=left or (Badge(_("Nothing left to do"), Tone.GOOD),),
            remark=Badge(clip.product_name),
            picture=self._pictures.of(clip.file),
            video=clip.file,
            is_selected=position == self._position,
        )
