"""The products beside the grid: a click on one, or a few letters and Enter, gives it the selected clips."""

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter
from PySide6.QtWidgets import QFrame, QLineEdit, QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from clipferry.gui.common.lazy_list_model import Index
from clipferry.gui.common.theme import BODY_PX, GAP, SMALL_PX, TIGHT, Look, font
from clipferry.gui.common.widgets.basics import Button, column, row
from clipferry.gui.common.widgets.text import Text
from clipferry.gui.screens.paste.paste_view import is_paste
from clipferry.gui.screens.sorting.product_picker_model import ProductPickerModel
from clipferry.gui.screens.sorting.sorting_viewmodel import SortingViewModel

_WIDTH, _LINE = 290, 29
_Key = Qt.Key


class ProductPicker(QFrame):
    done = Signal()
    """The keyboard belongs to the grid again."""

    def __init__(self, look: Look, model: SortingViewModel) -> None:
        super().__init__()
        _ = look.words
        self._words, self._model = _, model
        self.setObjectName("card")
        self.setFixedWidth(_WIDTH)
        self._question = Text(role="strong")
        self._search = QLineEdit()
        self._search.setAccessibleName(_("Type a product's name"))
        self._search.setPlaceholderText(self._search.accessibleName())
        self._search.textEdited.connect(model.products.search)
        self._search.installEventFilter(self)
        self._list = QListView()
        self._list.setObjectName("rows")
        self._list.setAccessibleName(_("Products"))
        self._list.setModel(model.products)
        self._list.setItemDelegate(_LinePainter(look, model.products, self._list))
        self._list.setUniformItemSizes(True)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._list.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._list.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self._list.clicked.connect(self._assign)
        self._list.installEventFilter(self)
        self._none = Text(role="muted", centred=True)
        self._first = Button(look, _("Add products"), self._add, "content-paste", "main")
        self._new = Button.icon_only(look, _("New product"), self._add, "plus")
        layout = column(self._question, row(self._search, self._new, gap=TIGHT), gap=6, margin=GAP + 2)
        layout.addWidget(self._list, 1)
        layout.addWidget(self._none, 1)
        layout.addWidget(self._first)
        self.setLayout(layout)
        model.products.modelReset.connect(self._show_products)
        self._show_products()

    def refresh(self) -> None:
        self._question.setText(self._model.question)

    def begin_search(self, letter: str) -> None:
        self._model.products.search(letter)
        self._search.setFocus()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            # Kept from the search, these reach the page's shortcuts.
            return is_paste(event) or event.matches(QKeySequence.StandardKey.Undo)
        return event.type() == QEvent.Type.KeyPress and self._press(event.key())

    def _press(self, key: int) -> bool:
        current = self._list.currentIndex()
        if key in (_Key.Key_Return, _Key.Key_Enter) and current.isValid():
            self._assign(current)
        elif key in (_Key.Key_Return, _Key.Key_Enter) and self._search.text():
            self._add()
        elif key in (_Key.Key_Up, _Key.Key_Down):
            below = self._model.products.index(current.row() + (1 if key == _Key.Key_Down else -1))
            self._list.setCurrentIndex(below if below.isValid() else current)
        elif key == _Key.Key_Escape:
            self._model.products.search("")
            self.done.emit()
        else:
            return False
        return True

    def _assign(self, index: Index) -> None:
        self._model.assign(index.row())
        self._list.selectionModel().clear()
        self.done.emit()

    def _add(self) -> None:
        self.done.emit()
        self._model.add_products(self._search.text())

    def _show_products(self) -> None:
        _, products = self._words, self._model.products
        if self._search.text() != products.query:
            self._search.setText(products.query)
        if products.query.strip():
            self._list.setCurrentIndex(products.index(0))
        if products.names:
            none = _("No product matches. Press Enter to make it.")
        else:
            none = _("Copy your products' links in the Shopee app, and paste them all here with Ctrl+V.")
        self._none.say("" if products.found else none)
        self._list.setVisible(bool(products.found))
        self._first.setVisible(not products.names)


class _LinePainter(QStyledItemDelegate):
    def __init__(self, look: Look, products: ProductPickerModel, parent: QListView) -> None:
        super().__init__(parent)
        self._look, self._products = look, products
        self._body, self._small = font(BODY_PX), font(SMALL_PX)

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, _LINE)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        flags, colour = QStyle.StateFlag, self._look.colour
        is_next = bool(option.state & (flags.State_Selected | flags.State_HasFocus))
        fill = "accent" if is_next else "info_soft" if option.state & flags.State_MouseOver else "page"
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour(fill))
        painter.drawRoundedRect(QRectF(option.rect).adjusted(0, 1, 0, -1), 7, 7)
        area, price = option.rect.adjusted(GAP, 0, -GAP, 0), self._products.price(index.row())
        middle = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
        painter.setFont(self._small)
        painter.setPen(colour("on_accent" if is_next else "muted"))
        painter.drawText(area, middle | Qt.AlignmentFlag.AlignRight, price)
        room = area.width() - painter.fontMetrics().horizontalAdvance(price) - GAP
        painter.setFont(self._body)
        painter.setPen(colour("on_accent" if is_next else "text"))
        painter.drawText(
            area, middle, painter.fontMetrics().elidedText(index.data(), Qt.TextElideMode.ElideRight, room)
        )
