"""Loose clips, each to be copied onto a product."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.clips.product_form import ProductForm
from clipferry.domain.problems import Problem
from clipferry.domain.text.length import shorten
from clipferry.features.products.commands import (
    ChoosePlace,
    ClipCopied,
    CopyClip,
    CreateProduct,
    ProductCreated,
)
from clipferry.features.watching.model import WatchOptions
from clipferry.features.watching.service import WatchingService
from clipferry.features.watching.text import terms_in_words
from clipferry.gui.common.display_values import Action, Badge, Note, Question, Row, Tone
from clipferry.gui.common.lazy_list_model import LazyListModel
from clipferry.gui.common.picture_cache import PictureCache
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.gui.screens.products.product_list_viewmodel import ProductListViewModel
from clipferry.intake.folders import real_path

_NAME_IN_A_MESSAGE = 50


class InboxViewModel(ScreenViewModel):
    outdated = Signal()
    created = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pictures = session.shared(PictureCache)
        self._filed: dict[Path, str] = {}
        self.folder: Path | None = None
        self.clips: list[Path] = []
        self.chosen: Path | None = None
        self.is_copying = False
        self.products = ProductListViewModel(session, chooses_first=False)
        self.rows = LazyListModel(self._row, self)
        self.products.changed.connect(self.changed)
        self._pictures.arrived.connect(self.rows.redraw)

    @property
    def waiting(self) -> list[Path]:
        return [clip for clip in self.clips if clip not in self._filed]

    @property
    def can_copy(self) -> bool:
        return self.chosen is not None and not self.is_copying

    def show(self, folder: Path | None, clips: list[Path], filed: dict[Path, str]) -> None:
        self.folder, self.clips, self._filed = folder, clips, filed
        if self.chosen not in clips:
            self.chosen = next(iter(self.waiting or clips), None)
        self.rows.resize(len(clips))
        self.changed.emit()

    def look_in(self, folder: Path) -> None:
        self._session.send(ChoosePlace(place="inbox", folder=folder), lambda _result: self.outdated.emit())

    def choose(self, position: int) -> None:
        self.chosen = self.clips[position]
        self.rows.redraw()
        self.changed.emit()

    def copy_to_chosen(self) -> None:
        if known := self.products.chosen:
            own_privacy = known.product.options.privacy if known.product else None
            self._begin(known.folder, known.name, own_privacy, partial(self._copy, known.folder, known.name))

    def copy_to_new(self, into: Path, name: str, price: str, link: str) -> None:
        def create(clip: Path, is_watched: bool) -> None:
            form = ProductForm(name=name, price=price, links=(link,))
            self._session.send(
                CreateProduct(into=into, form=form), partial(made, clip, is_watched), self._fail
            )

        def made(clip: Path, is_watched: bool, result: ProductCreated) -> None:
            self.products.expect(folder := result.folder)
            self.created.emit()
            self._copy(folder, name, clip, is_watched)

        self._begin(into, name, None, create)

    def _begin(
        self, folder: Path, name: str, own_privacy: Privacy | None, copy: Callable[[Path, bool], None]
    ) -> None:
        """Asks first where a watch would upload the copy. `copy` takes the clip, and whether one will."""
        if (clip := self.chosen) is None or self.is_copying:
            return
        _ = self._session.words

        def agreed() -> None:
            self._set_copying(True)
            copy(clip, True)

        def decide(terms: WatchOptions | None) -> None:
            if terms is None:
                copy(clip, False)
                return
            self._set_copying(False)
            text = self._warning(clip, name, terms, own_privacy)
            yes = Action(_("Copy and upload"), agreed)
            self._session.asked.emit(Question(_("Copy it to a watched folder?"), text, yes))

        self._set_copying(True)
        self._session.compute(partial(self._terms_over, folder), decide, self._fail)

    def _terms_over(self, folder: Path) -> WatchOptions | None:
        real = real_path(folder)
        for watch in self._session.app.service(WatchingService).all():
            if folder.is_relative_to(watch.folder) or real.is_relative_to(real_path(watch.folder)):
                return watch.terms
        return None

    def _warning(self, clip: Path, name: str, terms: WatchOptions, own_privacy: Privacy | None) -> str:
        _ = self._session.words
        lines = [
            _(
                "The folder of {product} is watched, so {file} will be uploaded by itself, with no preview.",
                product=shorten(name, _NAME_IN_A_MESSAGE),
                file=clip.name,
            ),
            terms_in_words(terms, self._session.channel_title(terms.channel), _),
        ]
        if own_privacy and own_privacy != terms.privacy:
            lines.append(_("This product's own choice is: {privacy}.", privacy=_.visibility(own_privacy)))
        return "\n".join(lines)

    def _set_copying(self, is_copying: bool) -> None:
        self.is_copying = is_copying
        self.changed.emit()

    def _copy(self, folder: Path, name: str, clip: Path, is_watched: bool) -> None:
        copied = partial(self._copied, clip, name, is_watched)
        self._session.send(CopyClip(clip=clip, folder=folder), copied, self._fail)

    def _copied(self, clip: Path, name: str, is_watched: bool, result: ClipCopied) -> None:
        _ = self._session.words
        self._filed[clip], self.is_copying = name, False
        if self.chosen == clip:
            later = (other for other in self.clips[self.clips.index(clip) :] if other not in self._filed)
            self.chosen = next(later, None) or next(iter(self.waiting), clip)
        name = shorten(name, _NAME_IN_A_MESSAGE)
        if result.was_there:
            text = _("{product} has {file} already.", file=clip.name, product=name)
        else:
            text = _("{file} is copied to {product}.", file=clip.name, product=name)
        if is_watched and not result.was_there:
            note = Note(text, Tone.GOOD, _("Its folder is watched, so it will be uploaded by itself."))
        else:
            upload = partial(self._session.upload_wanted.emit, [result.file.parent])
            action = Action(_("Upload this product"), upload, "cloud-upload-outline", str(result.file))
            note = Note(text, Tone.GOOD, actions=(action,))
        self._session.told.emit(note)
        self.changed.emit()
        self.outdated.emit()

    def _fail(self, problem: Problem) -> None:
        self.is_copying = False
        self._session.tell(problem)
        self.changed.emit()
        self.outdated.emit()

    def _row(self, position: int) -> Row | None:
        if position >= len(self.clips):
            return None
        _, clip = self._session.words, self.clips[position]
        owner = self._filed.get(clip)
        return Row(
            title=clip.name,
            subtitle="" if clip.parent == self.folder else clip.parent.name,
            badges=(Badge(_("Copied to a product"), Tone.GOOD) if owner else Badge(_("No product yet")),),
            remark=Badge(owner) if owner else None,
            picture=self._pictures.of(clip, 0.5),
            is_selected=clip == self.chosen,
        )
