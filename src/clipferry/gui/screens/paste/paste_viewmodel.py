from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Signal

from clipferry.domain.clips.product_form import PastedProduct
from clipferry.domain.problems import Level, Problem, Refusal, has_error, plans
from clipferry.domain.text.short_name import suggest_short_name
from clipferry.features.products.commands import AddPastedProducts, ChoosePlace, LinksImported
from clipferry.features.products.pasting import review
from clipferry.features.products.problems import FORM_WITHOUT_NAME, PASTE_WITHOUT_LINK
from clipferry.features.products.service import ProductsService
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.screen_viewmodel import DialogViewModel
from clipferry.gui.common.session import Session, tone_of
from clipferry.intake.share_text import has_link, read_share_text

MAX_ROWS = 200
_BLANK = PastedProduct()


@dataclass(eq=False)
class PasteRow:
    product: PastedProduct = _BLANK
    has_own_short_name: bool = False
    """Until the seller types one, it follows the name."""


class PasteViewModel(DialogViewModel):
    """New products, a row for each. The last row is always blank, to take the next one."""

    saved = Signal(list)
    """With the products' folders, made or found, in the order of the rows."""
    faulted = Signal(object)
    """With the first row that cannot be saved."""

    has_link = staticmethod(has_link)

    def __init__(self, session: Session, text: str = "") -> None:
        """`text` is what was pasted, or the name of one product."""
        super().__init__(session)
        self._affiliate_id = session.settings.shopee.affiliate_id
        self._known_links: set[str] = set()
        self._is_save_wanted = self._is_saving = self._has_tried = False
        self.notes: list[Note] = []
        self.place: Path | None = None
        """Where their folders are made."""
        self.rows = [
            PasteRow(each, each.short_name != suggest_short_name(each.name))
            for each in session.autosave.unsaved.pasted
        ]
        if self.rows:
            _ = session.words
            undo = Action(_("Undo my changes"), self._start_again)
            self.notes = [Note(_("What you typed last time is back. It is not saved yet."), actions=(undo,))]
        if not self.paste(text) and (name := " ".join(text.split())):
            self.rows.append(PasteRow(PastedProduct(name=name, short_name=suggest_short_name(name))))
        self._update()
        session.compute(self._read, self._show)

    @property
    def filled(self) -> list[PasteRow]:
        return [row for row in self.rows if row.product != _BLANK]

    @property
    def can_save(self) -> bool:
        return bool(self.filled) and not self._is_saving

    @property
    def shows_short_names(self) -> bool:
        return any(row.product.short_name or row.has_own_short_name for row in self.rows)

    def remark(self, row: PasteRow) -> tuple[str, Tone]:
        """What to say under a row. What is only half typed is no fault before Save is pressed."""
        _ = self._session.words
        problems = [each for each in self._problems(row) if self._has_tried or each.level is not Level.ERROR]
        if not problems and row.product.link in self._known_links:
            return _("You have this product already, so it is not made twice."), Tone.INFO
        said = [
            _("It has no link, so it earns nothing.")
            if plans.NO_LINK.among([each])
            else f"{_.cause(each)} {_.fix(each)}"
            for each in problems
        ]
        return "\n".join(said), tone_of(problems[0]) if problems else Tone.PLAIN

    def paste(self, text: str, row: PasteRow | None = None) -> bool:
        """Adds a row for each link, and says whether there was any. The first fills a linkless `row`."""
        if not has_link(text):
            return False
        try:
            pasted = read_share_text(text, max(0, MAX_ROWS - len(self.filled)))
        except Refusal as refusal:
            self._refuse(refusal.problem)
            return True
        self.rows = self.filled
        for product in pasted:
            if any(product.link == each.product.link for each in self.rows):
                continue
            if row and row in self.rows and not row.product.link:
                typed = row.product.model_dump(exclude_defaults=True)
                if row.product.name:
                    typed["short_name"] = row.product.short_name
                row.product = product.model_copy(update=typed)
            else:
                self.rows.append(PasteRow(product))
        self._update()
        return True

    def paste_all(self, text: str) -> None:
        """Says so where there is nothing to take."""
        self.notes = []
        if not self.paste(text):
            self._refuse(PASTE_WITHOUT_LINK())

    def edit(self, row: PasteRow, field: str, text: str) -> None:
        changes = {field: text}
        row.has_own_short_name |= field == "short_name"
        if field == "name" and not row.has_own_short_name:
            changes["short_name"] = suggest_short_name(text.strip())
        row.product = row.product.model_copy(update=changes)
        self._session.autosave.keep(pasted=tuple(each.product for each in self.filled))
        self._update()

    def remove(self, row: PasteRow) -> None:
        self.rows.remove(row)
        self._update()

    def move_place(self, folder: Path) -> None:
        self.place = folder
        self._session.send(ChoosePlace(place="products", folder=folder))
        self.changed.emit()

    def discard(self) -> None:
        """Whatever else closes the dialog, what was typed is offered again."""
        self._session.autosave.keep(pasted=())
        self._session.autosave.save()

    def save(self) -> None:
        self._is_save_wanted = self.place is None
        if self.place is None or not self.can_save:
            return
        self._has_tried = True
        if faulty := next((row for row in self.rows if has_error(self._problems(row))), None):
            self.changed.emit()
            self.faulted.emit(faulty)
            return
        self._is_saving = True
        self.changed.emit()
        products = tuple(row.product for row in self.filled)
        command = AddPastedProducts(into=self.place, products=products, searches_library=True)
        self._session.send(command, self._finish, self._refuse)

    def _problems(self, row: PasteRow) -> list[Problem]:
        product = row.product
        if product == _BLANK:
            return []
        is_nameless = not product.name.strip() and product.link not in self._known_links
        return [FORM_WITHOUT_NAME()] if is_nameless else review(product, self._affiliate_id)

    def _update(self) -> None:
        if not self.rows or self.rows[-1].product != _BLANK:
            self.rows.append(PasteRow())
        self.announce(self.changed)

    def _start_again(self) -> None:
        self.discard()
        self.rows, self.notes = [], []
        self._update()

    def _read(self) -> tuple[Path, str, set[str]]:
        service = self._session.app.service(ProductsService)
        products = (known.product for known in service.all() if known.product)
        links = {link.url for each in products for link in (*each.links[:1], *each.spare_links)}
        return service.products_place(), service.affiliate_id(), links

    def _show(self, answer: tuple[Path, str, set[str]]) -> None:
        self.place, self._affiliate_id, self._known_links = answer
        self.announce(self.changed)
        if self._is_save_wanted:
            self.save()

    def _refuse(self, problem: Problem) -> None:
        self.notes, self._is_saving = [self._session.note(problem)], False
        self.announce(self.changed)

    def _finish(self, result: LinksImported) -> None:
        _, session = self._session.words, self._session
        if errors := [problem for problem in result.problems if problem.level is Level.ERROR]:
            # Saving again finds those that were made.
            self._refuse(errors[0])
            return
        text = _("New products: {created} · Updated: {updated} · Unchanged: {unchanged}", **result.outcomes)
        detail = _("Their folders are in {folder}", folder=self.place) if result.outcomes["created"] else ""
        if kept := sum(bool(product.kept) for product in result.products):
            detail += " " + _("Products where your own changes were kept: {count}", count=kept)
        self.discard()
        session.told.emit(Note(text, Tone.GOOD, detail.strip()))
        self.announce(self.saved, [product.folder for product in result.products])
