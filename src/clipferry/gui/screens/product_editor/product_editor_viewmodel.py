from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from clipferry.domain.clips.metadata import Privacy
from clipferry.domain.clips.product_form import ProductForm
from clipferry.domain.problems import Problem, Refusal
from clipferry.domain.unsaved_work import UnsavedProduct
from clipferry.features.products.commands import CreateProduct, SaveProduct
from clipferry.features.products.service import ProductsService
from clipferry.features.templates.service import TemplatesService
from clipferry.gui.common.display_values import Action, Note, Option, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session
from clipferry.intake.share_text import read_share_text


class ProductEditorViewModel(ScreenViewModel):
    loaded = Signal()
    saved = Signal(object)
    """With the product's folder."""

    def __init__(self, session: Session, folder: Path, *, is_new: bool = False) -> None:
        """A new product gets a folder of its own inside `folder`."""
        super().__init__(session)
        self._before = self._opened = self._form = ProductForm()
        self._templates: list[Option] = []
        self.folder = folder
        self.is_new = is_new
        self.is_ready = False
        self.shows_details = True
        """A folder that is no product yet is asked only for a name, a price and a link."""
        self.notes: list[Note] = []

    def load(self) -> None:
        self._session.compute(self._read, self._show, self._refuse)

    @property
    def title(self) -> str:
        _ = self._session.words
        return _("New product") if self.is_new else _("Product details")

    def text(self, field: str) -> str:
        if field in ("link", "other_links"):
            return "\n".join(self._form.links[:1] if field == "link" else self._form.links[1:])
        return str(getattr(self._form, field))

    def options(self, field: str) -> list[Option]:
        """What the file says is among them, even where Clipferry does not know it."""
        _, channels = self._session.words, self._session.channels
        known = {
            "privacy": [Option(privacy.value, _.visibility(privacy)) for privacy in Privacy],
            "template": self._templates,
            "channel": [Option(channel.id, channel.title) for channel in channels],
        }[field]
        stated = getattr(self._before, field)
        odd = [Option(stated, stated)] if stated and stated not in dict(known) else []
        return [Option("", _("As in Settings")), *known, *odd]

    def edit(self, field: str, text: str) -> None:
        links = self._form.links
        changes = {
            "link": {"links": (text, *links[1:])},
            "other_links": {"links": (*(links[:1] or ("",)), *text.splitlines())},
        }
        self._form = self._form.model_copy(update=changes.get(field, {field: text}))
        self._keep_typing()

    def show_details(self) -> None:
        self.shows_details = True
        self.changed.emit()

    def paste(self, text: str) -> bool:
        """Fills a new product from one share text, and says whether it was that."""
        try:
            (pasted,) = read_share_text(text, limit=1)
        except (Refusal, ValueError):
            return False
        if self._before.name or not pasted.name:
            return False
        said = pasted.model_dump(exclude={"link"}) | {"price": pasted.price or self._form.price}
        self._form = self._form.model_copy(update=said)
        self.edit("link", pasted.link)
        # Its titles will use the short name, so that is shown too.
        self.shows_details |= bool(pasted.short_name)
        self.loaded.emit()
        return True

    def discard(self) -> None:
        """Whatever else closes the form, what was typed is offered again."""
        self._form = self._opened
        self._keep_typing()
        self._session.autosave.save()

    def save(self) -> None:
        if not self.is_ready:
            return
        self.is_ready = False
        self.changed.emit()
        refused = partial(self._refuse, can_retry=True)
        if self.is_new:
            create = CreateProduct(into=self.folder, form=self._form)
            self._session.send(create, lambda result: self._finish(result.folder), refused)
        else:
            save = SaveProduct(folder=self.folder, changes=self._form.changes_since(self._before))
            self._session.send(save, lambda result: self._finish(self.folder, result.problem), refused)

    def _read(self) -> tuple[ProductForm, Problem | None, list[Option]]:
        app = self._session.app
        form, fault = (ProductForm(), None) if self.is_new else app.service(ProductsService).form(self.folder)
        return (
            form,
            fault,
            [Option(template.name, template.label) for template in app.service(TemplatesService).all()],
        )

    def _show(self, answer: tuple[ProductForm, Problem | None, list[Option]]) -> None:
        _ = self._session.words
        self._before, fault, self._templates = answer
        name = self._before.name or ("" if self.is_new else self.folder.name)
        self._opened = self._form = self._before.model_copy(update={"name": name})
        if fault:
            detail = _("Saving starts the file anew. A copy of the old one is kept.")
            self.notes = [Note(_.cause(fault), Tone.WARNING, detail)]
        if left := self._session.autosave.unsaved.product(self.folder, is_new=self.is_new):
            self._form = left.applied_to(self._opened)
            undo = Action(_("Undo my changes"), self._start_again)
            self.notes.append(
                Note(_("What you typed last time is back. It is not saved yet."), actions=(undo,))
            )
        self.shows_details = bool(self._before.name or left)
        self.is_ready = True
        self.loaded.emit()
        self.changed.emit()

    def _start_again(self) -> None:
        self.discard()
        self.notes = []
        self.load()

    def _keep_typing(self) -> None:
        autosave = self._session.autosave
        products = autosave.unsaved.other_products(self.folder, is_new=self.is_new)
        if self._form != self._opened:
            products += (
                UnsavedProduct(folder=self.folder, is_new=self.is_new, before=self._opened, typed=self._form),
            )
        autosave.keep(products=products)

    def _refuse(self, problem: Problem, *, can_retry: bool = False) -> None:
        self.notes, self.is_ready = [self._session.note(problem)], can_retry
        self.changed.emit()

    def _finish(self, folder: Path, problem: Problem | None = None) -> None:
        self.discard()
        self.saved.emit(folder)
        if problem:
            self._session.tell(problem)
