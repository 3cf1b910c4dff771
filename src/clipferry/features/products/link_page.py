"""One numbered page of every product's link, for a channel's profile: a Short's links cannot be clicked."""

from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from string import Template

from clipferry.bundle import bundled
from clipferry.domain.clips.product_form import KnownProduct
from clipferry.domain.clips.tracking import page_link
from clipferry.domain.problems import Refusal
from clipferry.features.products.commands import LinkPageExported, NumberedLink
from clipferry.features.products.problems import PAGE_OVER_OTHER_FILE, PAGE_WITHOUT_LINKS
from clipferry.features.products.writing import writing_in
from clipferry.store.database import Database
from clipferry.store.files.atomic_write import replace_file
from clipferry.store.repositories.link_numbers import LinkNumbers

_ITEM = '<li id="{0}"><a href="{2}" rel="sponsored noopener"><b>{0}</b><span>{1}</span></a></li>'


def export_link_page(
    file: Path,
    known: Sequence[KnownProduct],
    database: Database,
    affiliate_id: str,
    language: str,
    _: Callable[[str], str],
) -> LinkPageExported:
    """The page shows no prices, since it is seen long after it is made."""
    if file.exists() and file.suffix.lower() not in (".html", ".htm"):
        raise Refusal(PAGE_OVER_OTHER_FILE(file=file.name))
    linked = {each.product.key: each.product for each in known if each.product and each.product.links}
    if not linked:
        raise Refusal(PAGE_WITHOUT_LINKS())
    with database.write() as tx:
        numbers = tx.using(LinkNumbers)
        given = numbers.all()
        lines = sorted(
            (
                given.get(key) or numbers.assign(key),
                product.name,
                page_link(product, affiliate_id, prefers_tracked=False),
            )
            for key, product in linked.items()
        )
    words = {
        "language": language,
        "title": _("Products from my clips"),
        "search": _("Type the number from the clip, or a name"),
        "disclosure": _("These are affiliate links: I may earn a commission, at no extra cost to you."),
    }
    # The config reader lets only http and https links through.
    items = "\n".join(_ITEM.format(number, escape(name), escape(url)) for number, name, url in lines)
    page = Template((bundled("resources") / "link-page.html").read_text(encoding="utf-8"))
    html = page.substitute({name: escape(text) for name, text in words.items()}, items=items)
    with writing_in(file.parent):
        replace_file(file, html.encode())
    return LinkPageExported(
        file=file,
        links=[NumberedLink(number=number, product=name, link=url) for number, name, url in lines],
        left_out=[each.folder for each in known if not (each.product and each.product.links)],
    )
