from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QWidget

from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.basics import STRETCH, Button, column, loading, progress_bar, row
from clipferry.gui.common.widgets.dialogs import Dialog, NotesDialog, pick
from clipferry.gui.common.widgets.inputs import Tabs
from clipferry.gui.common.widgets.lazy_stack import LazyStack
from clipferry.gui.common.widgets.notes import Notes
from clipferry.gui.common.widgets.screen_view import ScreenView
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.paste.paste_view import open_paste_dialog
from clipferry.gui.screens.paste.paste_viewmodel import PasteViewModel
from clipferry.gui.screens.product_editor.product_editor_view import open_product_editor
from clipferry.gui.screens.product_editor.product_editor_viewmodel import ProductEditorViewModel
from clipferry.gui.screens.products.link_page_view import LinkPageTab
from clipferry.gui.screens.products.pages_view import ListPage
from clipferry.gui.screens.products.products_viewmodel import ProductsViewModel
from clipferry.gui.screens.products.studio_view import StudioPage
from clipferry.gui.screens.watching.dialogs_view import open_stale, open_watched_folders


class ProductsView(ScreenView[ProductsViewModel]):
    def __init__(self, look: Look, model: ProductsViewModel) -> None:
        super().__init__(look, model)
        _ = look.words
        self._import = Button(look, _("Import Shopee links"), self._ask_import, "file-excel-outline")
        self._new = Button(look, _("New product"), model.create, "plus")
        add = Button(look, _("Add my folders"), self._browse_folder, "folder-plus-outline")
        header = row(Text(_("Products"), "title", wraps=False), STRETCH, self._import, add, self._new)
        self._tabs = Tabs(look, model.tabs)
        self._tabs.chosen.connect(model.show_tab)
        self._pages: dict[str, Callable[[], ListPage | LinkPageTab | StudioPage]] = {
            "products": self._list_page,
            "page": partial(LinkPageTab, look, model.link_page),
            "studio": partial(StudioPage, look, model.studio),
        }
        self._stack = LazyStack(loading(look))
        self._busy = progress_bar(_("Import Shopee links"), 0)
        watch = Button(look, _("Watched folders"), self._open_watched, "folder-eye-outline", "quiet")
        sort = Button(look, _("Sort clips"), model.sort_clips, "view-grid-outline", "quiet")
        tools = row(self._tabs, STRETCH, sort, watch)
        self._banner = Notes(look)
        self.setLayout(column(header, tools, self._banner, self._busy, self._stack, grow=self._stack))
        model.editor_wanted.connect(self._open_editor)
        model.paste_wanted.connect(self._open_paste)
        model.notes_wanted.connect(self._open_notes)
        self._refresh()

    def _list_page(self) -> ListPage:
        look, _ = self._look, self._look.words
        return ListPage(
            look, self._model, Button(look, _("Paste from Shopee"), self._paste, "content-paste", "main")
        )

    def _refresh(self) -> None:
        model = self._model
        self._tabs.offer(model.tabs, model.tab)
        if model.is_loaded:
            self._stack.show_page(model.tab, self._pages[model.tab]).refresh()
        self._busy.setVisible(model.is_importing)
        self._import.setEnabled(model.is_loaded and not model.is_importing)
        self._new.setEnabled(model.is_loaded)
        # One at a time, since a small laptop has no room for more.
        note = self._stale_note() if model.stale.count else model.way_to_buy
        self._banner.show_notes([note] if note else [])

    def _stale_note(self) -> Note:
        _, stale = self._look.words, self._model.stale
        text = _.plural(
            "{count} clip shows old product details.", "{count} clips show old product details.", stale.count
        )
        see = Action(_("Show me"), partial(open_stale, self, self._look, stale))
        return Note(text, Tone.WARNING, actions=(see,))

    def _open_watched(self) -> None:
        open_watched_folders(self, self._look, self._model.watched_folders())

    def _open_editor(self, editor: ProductEditorViewModel) -> None:
        open_product_editor(self, self._look, editor)

    def _paste(self) -> None:
        self._model.create(QGuiApplication.clipboard().text())

    def _open_paste(self, model: PasteViewModel) -> None:
        open_paste_dialog(self, self._look, model)

    def _open_notes(self, title: str, notes: list[Note]) -> None:
        NotesDialog(self, self._look, title, notes)

    def _browse_folder(self) -> None:
        _ = self._look.words
        pick(self, _("Add my folders"), lambda found: self._model.add(found[0]))

    def _ask_import(self) -> None:
        _ImportDialog(self, self._look, self._model).accepted.connect(self._browse_export)

    def _browse_export(self) -> None:
        _, run, mode = self._look.words, self._model.import_links, QFileDialog.FileMode.ExistingFile
        pick(
            self,
            _("Import Shopee links"),
            lambda found: run(found[0]),
            mode,
            "CSV, Excel (*.csv *.xlsx *.txt)",
        )


class _ImportDialog(Dialog):
    def __init__(self, parent: QWidget, look: Look, model: ProductsViewModel) -> None:
        _ = look.words
        super().__init__(parent, _("Import Shopee links"), 580)
        self._model = model
        self._place = Text(str(model.place), "strong")
        text = _(
            "In Shopee Affiliate, tick your products, get their links in bulk, and download the file. "
            "Importing again updates prices and links, and keeps your own changes."
        )
        title = _("Product folders go in")
        change = Button(
            look, _("Another folder"), lambda: pick(self, title, lambda found: model.move_place(found[0]))
        )
        choose = Button(look, _("Choose the file…"), self.accept, role="main")
        model.changed.connect(self._refresh)
        self.present(
            [Text(text), Text(title, "small"), row(self._place, change, grow=self._place)],
            [Button(look, _("Cancel"), self.reject), choose],
        )

    def _refresh(self) -> None:
        self._place.setText(str(self._model.place))
