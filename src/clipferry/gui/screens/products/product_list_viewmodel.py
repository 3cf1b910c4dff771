"""A searchable list of products."""

from collections.abc import Sequence
from functools import cmp_to_key
from pathlib import Path

from PySide6.QtCore import QCollator, QLocale

from clipferry.domain.clips.product_form import KnownProduct
from clipferry.features.products.folder_names import folded
from clipferry.gui.common.display_values import Badge, Row, Tone
from clipferry.gui.common.lazy_list_model import LazyListModel
from clipferry.gui.common.picture_cache import PictureCache
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Session


def in_order(products: Sequence[KnownProduct]) -> list[KnownProduct]:
    """As a Thai dictionary has them."""
    collator = QCollator(QLocale(QLocale.Language.Thai))
    key = cmp_to_key(collator.compare)
    return sorted(products, key=lambda known: key(known.name))


class ProductListViewModel(ScreenViewModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._pictures = session.shared(PictureCache)
        self._searchable: list[tuple[str, KnownProduct]] = []
        self._folder: Path | None = None
        self.numbers: dict[str, int] = {}
        self.found: list[KnownProduct] = []
        self.query = ""
        self.rows = LazyListModel(self._row, self)
        self._pictures.arrived.connect(self.rows.redraw)

    @property
    def total(self) -> int:
        return len(self._searchable)

    @property
    def chosen(self) -> KnownProduct | None:
        return next((known for known in self.found if known.folder == self._folder), None)

    def show(self, products: Sequence[KnownProduct], numbers: dict[str, int]) -> None:
        self.numbers = numbers
        self._searchable = [(self._words_of(known), known) for known in products]
        self.search(self.query)

    def search(self, query: str) -> None:
        self.query, words = query, folded(query).split()
        self.found = [known for text, known in self._searchable if all(word in text for word in words)]
        if self.found and self.chosen is None:
            self._folder = self.found[0].folder
        self.rows.resize(len(self.found))
        self.changed.emit()

    def choose(self, position: int) -> None:
        self._folder = self.found[position].folder
        self.rows.redraw()
        self.changed.emit()

    def expect(self, folder: Path) -> None:
        """Chooses a product that the next `show` brings."""
        self._folder, self.query = folder, ""

    def _words_of(self, known: KnownProduct) -> str:
        words = [known.name, known.folder.name]
        if product := known.product:
            number = self.numbers.get(product.key)
            words += [product.code, f"#{number}" if number else "", *product.tags]
            words += [link.url for link in product.links]
        return folded(" ".join(words))

    def _row(self, position: int) -> Row | None:
        if position >= len(self.found):
            return None
        _, known = self._session.words, self.found[position]
        product, count = known.product, len(known.videos)
        clips = _.plural("{count} clip", "{count} clips", count) if count else _("No clips yet")
        badges = [Badge(clips, Tone.INFO if count else Tone.PLAIN)]
        if product and (number := self.numbers.get(product.key)):
            badges.append(Badge(f"#{number}"))
        if known.problem:
            remark = Badge(_.cause(known.problem), Tone.ERROR)
        elif product and product.links:
            remark = Badge(product.links[0].url)
        else:
            remark = Badge(_("It has no link, so it earns nothing."), Tone.WARNING)
        return Row(
            title=known.name,
            subtitle=f"฿{str(product.price).lstrip('฿')}" if product and product.price else "",
            badges=tuple(badges),
            remark=remark,
            picture=self._pictures.of(known.videos[0]) if count else None,
            video=known.videos[0] if count else None,
            is_selected=known.folder == self._folder,
        )
