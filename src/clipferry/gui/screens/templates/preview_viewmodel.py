"""The live preview: the template on screen, written for one of the seller's products."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import NamedTuple

from clipferry.domain.clips.product import Link, Price, Product
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.text.template_library import Template
from clipferry.domain.text.templates import as_template
from clipferry.features.products.service import ProductsService
from clipferry.features.templates.problems import NO_DISCLOSURE
from clipferry.features.templates.service import TemplatesService
from clipferry.features.templates.validation import lacks_disclosure
from clipferry.gui.common.display_values import Badge, Note, Option
from clipferry.gui.common.drafts import count
from clipferry.gui.common.screen_viewmodel import ScreenViewModel
from clipferry.gui.common.session import Refresher, Session


class Counted(NamedTuple):
    name: str
    text: str
    counter: Badge


class TemplatePreviewViewModel(ScreenViewModel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._products: list[Product] = []
        self._template: Template | None = None
        self._clips: list[PlannedClip] = []
        self._reader = Refresher(session, lambda: self._read_products, self._show_products)
        self._writer = Refresher(session, self._prepare, self._show)
        self.products: list[Option] = []
        self.position = 0

    def read_products(self) -> None:
        self._reader.request()

    def try_out(self, template: Template) -> None:
        self._template = template
        self._writer.request()

    def choose_product(self, position: int) -> None:
        self.position = position
        self._writer.request()

    @property
    def texts(self) -> list[Counted]:
        if not self._clips:
            return []
        _, first = self._session.words, self._clips[0].metadata
        texts = [
            ("title", _("Title of clip {number}", number=clip.video_number), clip.metadata.title)
            for clip in self._clips
        ]
        texts.append(("tags", _("Tags"), ", ".join(first.tags)))
        texts.append(("description", _("Description"), first.description))
        return [Counted(name, text, count(field, as_template(text))) for field, name, text in texts]

    @property
    def notes(self) -> list[Note]:
        problems = [problem for clip in self._clips for problem in clip.problems]
        if self._template and lacks_disclosure(self._template):
            problems.append(NO_DISCLOSURE(variable="{disclosure}"))
        return list(dict.fromkeys(map(self._session.note, problems)))

    def _read_products(self) -> list[Product]:
        return [known.product for known in self._session.app.service(ProductsService).all() if known.product]

    def _show_products(self, products: list[Product]) -> None:
        if products != self._products:
            self._products, self.position = products, 0
        self._writer.request()

    def _prepare(self) -> Callable[[], list[PlannedClip]]:
        products = self._products or [self._example()]
        self.products = [Option(position, product.name) for position, product in enumerate(products)]
        if self._template is None:
            return list
        templates = self._session.app.service(TemplatesService)
        return partial(templates.try_on, self._template, products[self.position])

    def _show(self, clips: list[PlannedClip]) -> None:
        self._clips = clips
        self.changed.emit()

    def _example(self) -> Product:
        _ = self._session.words
        return Product(
            name=_("Portable fan (an example)"),
            code="FAN-001",
            price=Price(amount=Decimal(199)),
            discount="30%",
            discount_code="FAN30",
            short_description=_("Five speeds, charges by USB"),
            tags=(_("portable fan"),),
            links=(Link(url="https://s.shopee.co.th/EXAMPLE01"),),
        )
