"""Writes the page's HTML."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from html import escape
from string import Template

from clipferry.bundle import bundled
from clipferry.domain.text.dates import day_in_words
from clipferry.features.link_page.model import Entry
from clipferry.i18n.translator import Translator


def render(
    title: str, entries: Iterable[Entry], pictures: Mapping[str, str], now: datetime, _: Translator
) -> bytes:
    """The highest number comes first. `pictures` has the relative address of each, by product key."""
    day = day_in_words(now.astimezone(_.zone), _.language)
    words = {
        "language": _.language,
        "title": title,
        "disclosure": _("These are affiliate links: I may earn a commission, at no extra cost to you."),
        "by_number": _("Type the number from the clip"),
        "by_name": _("Type the product's name"),
        "to_name": _("By name"),
        "to_number": _("By number"),
        "open": _("See it in the shop"),
        "nothing": _("No product matches."),
        "prices": _("Prices are as of {date}. See the shop for today's.", date=day),
    }
    newest_first = sorted(entries, key=lambda entry: entry.number, reverse=True)
    items = "\n".join(_item(entry, pictures.get(entry.key)) for entry in newest_first)
    page = Template((bundled("resources") / "link-page.html").read_text(encoding="utf-8"))
    return page.substitute({name: escape(text) for name, text in words.items()}, items=items).encode()


def _item(entry: Entry, picture: str | None) -> str:
    image = f'<img loading="lazy" src="{picture}" alt="">' if picture else ""
    whole_name = f' title="{escape(entry.name)}"' if entry.name != entry.short_name else ""
    # The config reader lets only http and https links through.
    return (
        f'<li id="{entry.number}" class="{"card" if picture else "row"}"{whole_name}>'
        f'<a href="{escape(entry.link)}" rel="sponsored noopener">'
        f"<b>{entry.number}</b><span>{escape(entry.short_name)}</span>"
        f"<em>{escape(entry.price)}</em>{image}</a></li>"
    )
