"""The products that clips can be given to, narrowed by a few typed letters."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject, Qt

from clipferry.domain.clips.product_form import KnownProduct
from clipferry.domain.text.collation import folded, sort_key
from clipferry.gui.common.lazy_list_model import Index

_TOP = QModelIndex()


class ProductPickerModel(QAbstractListModel):
    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._searchable: list[tuple[str, KnownProduct]] = []
        self._newest: list[Path] = []
        self.names: dict[Path, str] = {}
        self.found: list[KnownProduct] = []
        self.query = ""

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.found)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_name = role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)
        return self.names[self.found[index.row()].folder] if is_name else None

    def price(self, position: int) -> str:
        product = self.found[position].product
        return f"฿{str(product.price).lstrip('฿')}" if product and product.price else ""

    def put_first(self, folders: Sequence[Path]) -> None:
        """For products that were just made, from the next `show` on."""
        self._newest = list(dict.fromkeys((*folders, *self._newest)))

    def show(self, products: Sequence[KnownProduct]) -> None:
        self.names = {
            each.folder: each.product.title_name if each.product else each.name for each in products
        }
        rank = {folder: number for number, folder in enumerate(self._newest)}
        in_order = sorted(
            products, key=lambda each: (rank.get(each.folder, len(rank)), sort_key(self.names[each.folder]))
        )
        self._searchable = [(self._words_of(known), known) for known in in_order]
        self.search(self.query)

    def search(self, query: str) -> None:
        """Those whose name begins so come first."""
        self.query, typed = query, folded(query)
        matching = [each for each in self._searchable if all(word in each[0] for word in typed.split())]
        self.beginResetModel()
        self.found = [known for _, known in sorted(matching, key=lambda each: not each[0].startswith(typed))]
        self.endResetModel()

    def _words_of(self, known: KnownProduct) -> str:
        return folded(
            f"{self.names[known.folder]} {known.name} {known.product.code if known.product else ''}"
        )
