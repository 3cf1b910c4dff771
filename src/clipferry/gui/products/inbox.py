"""Loose clips, each to be copied onto a product."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from clipferry.domain.problems import Problem
from clipferry.domain.product_form import ProductForm
from clipferry.domain.text import shorten
from clipferry.gui.display import Action, Badge, Note, Row, Tone
from clipferry.gui.pictures import Pictures
from clipferry.gui.products.catalogue import Catalogue
from clipferry.gui.rows import Rows
from clipferry.gui.session import Session
from clipferry.messages.products import ChoosePlace, CopyClip, CreateProduct
from clipferry.messages.responses import Result

_NAME_IN_A_MESSAGE = 50


class Inbox(QObject):
    changed = Signal()
    outdated = Signal()
    created = Signal()

    def __init__(self, session: Session, pictures: Pictures) -> None:
        super().__init__(session)
        self._session, self._pictures = session, pictures
        self._filed: dict[Path, str] = {}
        self.folder: Path | None = None
        self.clips: list[Path] = []
        self.chosen: Path | None = None
        self.is_copying = False
        self.products = Catalogue(session, pictures)
        self.rows = Rows(self._row, self)
        self.products.changed.connect(self.changed)
        pictures.arrived.connect(self.rows.redraw)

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
        if (known := self.products.chosen) and (clip := self._begin()):
            self._copy(clip, known.folder, known.name)

    def copy_to_new(self, into: Path, name: str, price: str, link: str) -> None:
        def made(source: Path, result: Result) -> None:
            self.products.expect(folder := Path(result["folder"]))
            self.created.emit()
            self._copy(source, folder, name)

        if clip := self._begin():
            form = ProductForm(name=name, price=price, links=(link,))
            self._session.send(CreateProduct(into=into, form=form), partial(made, clip), self._fail)

    def _begin(self) -> Path | None:
        if not self.can_copy:
            return None
        self.is_copying = True
        self.changed.emit()
        return self.chosen

    def _copy(self, clip: Path, folder: Path, name: str) -> None:
        self._session.send(CopyClip(clip=clip, folder=folder), partial(self._copied, clip, name), self._fail)

    def _copied(self, clip: Path, name: str, result: Result) -> None:
        _ = self._session.words
        self._filed[clip], self.is_copying = name, False
        if self.chosen == clip:
            later = (other for other in self.clips[self.clips.index(clip) :] if other not in self._filed)
            self.chosen = next(later, None) or next(iter(self.waiting), clip)
        name = shorten(name, _NAME_IN_A_MESSAGE)
        if result["was_there"]:
            text = _("{product} has {file} already.", file=clip.name, product=name)
        else:
            text = _("{file} is copied to {product}.", file=clip.name, product=name)
        upload = partial(self._session.upload_wanted.emit, [Path(result["file"]).parent])
        action = Action(_("Upload this product"), upload, "cloud-upload-outline", result["file"])
        self._session.told.emit(Note(text, Tone.GOOD, actions=(action,)))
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
