"""Tries a template on a product, through the same plan as a real import. It stores nothing."""

from pathlib import Path

from clipferry.domain.clips.clip import Clip
from clipferry.domain.clips.product import FolderClip, Options, Product, ProductFolder
from clipferry.domain.planning.plan import PlanContext, plan
from clipferry.domain.planning.planned import Choices, PlannedClip
from clipferry.domain.settings import Settings
from clipferry.domain.text.template_library import Library, Template
from clipferry.features.templates.repository import Templates
from clipferry.store.repositories.link_numbers import LinkNumbers
from clipferry.store.transaction import Transaction

_MOST_CLIPS = 5


def try_template(
    tx: Transaction, template: Template, product: Product, settings: Settings
) -> list[PlannedClip]:
    """One imagined clip for each of the first titles. The product's own text options are set aside."""
    library = tx.using(Templates).library()
    tried = template.model_copy(update={"name": "trial", "titles": template.titles or ("",)})
    known = PlanContext(
        library=Library((), [tried], library.rules, library.medical_words),
        link_numbers=tx.using(LinkNumbers).all([product.key]),
    )
    options = Options(template=tried.name, tags=product.options.tags, first_comment="")
    numbers = range(min(len(tried.titles), _MOST_CLIPS))
    folder = ProductFolder(
        path=Path(),
        config_path=Path(),
        product=product.model_copy(update={"options": options, "schedule": None}),
        clips=tuple(FolderClip(clip=Clip(path=Path(str(n)), fingerprint=f"{n:032}")) for n in numbers),
    )
    return list(plan([folder], Choices(), known, settings, tx.now, needs_channel=False))
