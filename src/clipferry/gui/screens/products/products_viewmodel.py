from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal

from clipferry.domain.clips.product_form import KnownProduct
from clipferry.domain.problems import Problem, has_error
from clipferry.features.products.commands import (
    AddProducts,
    ChoosePlace,
    ForgetProduct,
    ImportLinks,
    LinksImported,
    ProductsAdded,
)
from clipferry.features.products.model import StudioClip
from clipferry.features.products.problems import NO_PRODUCTS_THERE
from clipferry.features.products.service import ProductsService
from clipferry.gui.common.display_values import Action, Note, Option, Question, Tone
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session
from clipferry.gui.screens.paste.paste_viewmodel import PasteViewModel
from clipferry.gui.screens.product_editor.product_editor_viewmodel import ProductEditorViewModel
from clipferry.gui.screens.products.link_choice import LinkChoice
from clipferry.gui.screens.products.link_page_viewmodel import LinkPageViewModel
from clipferry.gui.screens.products.product_list_viewmodel import ProductListViewModel, in_order
from clipferry.gui.screens.products.studio_viewmodel import StudioViewModel
from clipferry.gui.screens.watching.stale_viewmodel import StaleViewModel
from clipferry.gui.screens.watching.watched_viewmodel import WatchedViewModel

_MOST_PROBLEMS_SHOWN = 100


class _Everything(NamedTuple):
    products: list[KnownProduct]
    numbers: dict[str, int]
    place: Path
    affiliate_id: str
    shorts: list[StudioClip]


class ProductDetails(NamedTuple):
    title: str
    folder: str
    actions: tuple[Action, ...]
    notes: tuple[Note, ...]
    lesser_actions: tuple[Action, ...]


class ProductsViewModel(ScreenViewModel):
    editor_wanted = Signal(object)
    paste_wanted = Signal(object)
    notes_wanted = Signal(str, list)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._everything = Refresher(session, lambda: self._read, self._show)
        self._link_choice = LinkChoice(session, self.changed.emit, self.refresh)
        self.catalogue = ProductListViewModel(session)
        self.studio = StudioViewModel(session)
        self.link_page = LinkPageViewModel(session)
        self.stale = StaleViewModel(session)
        self.tab = "products"
        self.place = Path()
        """Where new products are made."""
        self.is_loaded = False
        self.is_importing = False
        for part in (self.catalogue, self.studio, self.link_page, self.stale):
            part.changed.connect(self.changed)
        self.link_page.notes_wanted.connect(self.notes_wanted)
        self.link_page.saved.connect(self.refresh)
        self.studio.outdated.connect(self.refresh)

    def refresh(self) -> None:
        self._everything.request()
        self.stale.refresh()

    def sort_clips(self) -> None:
        self._session.sorting_wanted.emit([])

    def watched_folders(self) -> WatchedViewModel:
        return WatchedViewModel(self._session)

    @property
    def tabs(self) -> list[Option]:
        _ = self._session.words
        counts = (self.catalogue.total, self.studio.left)
        known, left = counts if self.is_loaded else ("…",) * len(counts)
        studio = Option("studio", _("To do in Studio ({count})", count=left))
        is_outdated = self.link_page.status and self.link_page.status.is_outdated
        return [
            Option("products", _("My products ({count})", count=known)),
            Option("page", _("Page of links (out of date)") if is_outdated else _("Page of links")),
            *([studio] if self._session.may_publish() else []),
        ]

    @property
    def way_to_buy(self) -> Note | None:
        """What is still to do before a Short's viewers can buy."""
        reminder = self.link_page.reminder if self.tab != "page" else None
        return reminder or self.link_page.offer

    @property
    def details(self) -> ProductDetails | None:
        if (known := self.catalogue.chosen) is None:
            return None
        _, session, folder = self._session.words, self._session, known.folder
        upload = partial(session.upload_wanted.emit, [folder])
        first = (
            Action(_("Upload this product"), upload, "cloud-upload-outline", str(folder), is_main=True)
            if known.videos
            else Action(_("Give it a clip"), self.sort_clips, "movie-plus-outline", is_main=True)
        )
        edit = Action(_("Edit details"), partial(self.edit, folder), "pencil-outline", str(folder))
        choice = self._link_choice.note(folder, known.product) if known.product else None
        notes = (session.note(known.problem) if known.problem else None, choice)
        reveal = partial(session.link_wanted.emit, folder.as_uri())
        lesser = (
            Action(_("Open its folder"), reveal, "folder-open-outline", str(folder)),
            Action(_("Take off the list"), partial(self._ask_forget, known), "close", str(folder)),
        )
        return ProductDetails(known.name, str(folder), (first, edit), tuple(filter(None, notes)), lesser)

    def show_tab(self, tab: str) -> None:
        self.tab = tab
        self.changed.emit()
        self.refresh()

    def edit(self, folder: Path) -> None:
        editor = ProductEditorViewModel(self._session, folder)
        editor.saved.connect(self._saved)
        self.editor_wanted.emit(editor)

    def create(self, text: str = "") -> None:
        """Asks for new products, starting with those in `text`, if it has a link."""
        model = PasteViewModel(self._session, text if PasteViewModel.has_link(text) else "")
        model.saved.connect(lambda folders: self._saved(folders[0]))
        self.paste_wanted.emit(model)

    def move_place(self, folder: Path) -> None:
        self._session.send(ChoosePlace(place="products", folder=folder), lambda _result: self.refresh())

    def add(self, folder: Path) -> None:
        self._session.send(AddProducts(folder=folder), self._added, partial(self._not_added, folder))

    def import_links(self, file: Path) -> None:
        self._set_importing(True)
        self._session.send(ImportLinks(file=file, into=self.place), self._imported, self._not_imported)

    def import_dropped(self, file: Path) -> None:
        """Asks first, since it makes folders, and the user has not seen where."""
        _, session = self._session.words, self._session

        def ask(place: Path) -> None:
            self.place = place
            text = _("A folder for each product of {file} is made in {folder}.", file=file.name, folder=place)
            title = _("Import Shopee links")
            session.asked.emit(Question(title, text, Action(title, partial(self.import_links, file))))

        session.compute(session.app.service(ProductsService).products_place, ask)

    def _read(self) -> _Everything:
        service = self._session.app.service(ProductsService)
        known = in_order(service.all())
        return _Everything(
            known,
            service.link_numbers(),
            service.products_place(),
            service.affiliate_id(),
            service.shorts(),
        )

    def _show(self, everything: _Everything) -> None:
        if self._everything.is_outdated:
            return
        self.is_loaded, self.place = True, everything.place
        self._link_choice.affiliate_id = everything.affiliate_id
        self.catalogue.show(everything.products, everything.numbers)
        self.studio.show(everything.shorts, everything.products)
        self.link_page.show(everything.products)

    def _saved(self, folder: Path) -> None:
        self.catalogue.expect(folder)
        self.show_tab("products")

    def _ask_forget(self, known: KnownProduct) -> None:
        _, session = self._session.words, self._session
        text = _("It leaves this list and the next page of links. Its folder and its clips stay as they are.")
        forget = partial(session.send, ForgetProduct(folder=known.folder), lambda _result: self.refresh())
        session.asked.emit(Question(known.name, text, Action(_("Take off the list"), forget)))

    def _added(self, result: ProductsAdded) -> None:
        _ = self._session.words
        self._session.told.emit(Note(_("Products found: {count}", count=result.found), Tone.GOOD))
        self.show_tab("products")

    def _not_added(self, folder: Path, problem: Problem) -> None:
        _ = self._session.words
        make = Action(_("Make this a product"), partial(self.edit, folder), target=str(folder), is_main=True)
        mends = [make] if NO_PRODUCTS_THERE.among([problem]) else []
        self._session.told.emit(self._session.note(problem, *mends))

    def _set_importing(self, is_importing: bool) -> None:
        self.is_importing = is_importing
        self.changed.emit()

    def _imported(self, result: LinksImported) -> None:
        _, session = self._session.words, self._session
        text = _("New products: {created} · Updated: {updated} · Unchanged: {unchanged}", **result.outcomes)
        kept = sum(bool(product.kept) for product in result.products)
        detail = _("Products where your own changes were kept: {count}", count=kept) if kept else ""
        problems = result.problems
        title = _("Rows to look at ({count})", count=len(problems))
        notes = [session.note(problem) for problem in problems[:_MOST_PROBLEMS_SHOWN]]
        actions = (Action(title, partial(self.notes_wanted.emit, title, notes)),) if problems else ()
        session.told.emit(Note(text, Tone.WARNING if has_error(problems) else Tone.GOOD, detail, actions))
        self._set_importing(False)
        self.show_tab("products")

    def _not_imported(self, problem: Problem) -> None:
        self._set_importing(False)
        self._session.tell(problem)
