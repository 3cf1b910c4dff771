"""Reads the seller's manual: each page as HTML to show, and as passages to search."""

import re
import threading
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote

import regex

from clipferry.bundle import bundled
from clipferry.domain.branding import OWN_NAME, renamed
from clipferry.gui_yield import yielding

if TYPE_CHECKING:
    from markdown_it.token import Token

_NAV_ENTRY = re.compile(r"^\s*- (\w+)\.md$", re.MULTILINE)
_BEFORE_SUBHEADING = re.compile(r"^(?=##+ )", re.MULTILINE)
_NOT_IN_ANCHORS = regex.compile(r"[^\p{L}\p{M}\p{N}_ -]")
# The parser's URL encoder fills a shared table on first use, and another thread can read it half-filled.
_parsing = threading.Lock()
# Qt's style sheets know no padding for code, and no width for tables.
_QT_MARKUP = {
    "<table>": '<table width="100%" cellspacing="0" cellpadding="8">',
    "<pre>": '<table width="100%" cellspacing="0" cellpadding="12"><tr><td class="code"><pre>',
    "\n</code></pre>": "</code></pre></td></tr></table>",
    "<p><img": '<p class="picture"><img',
}


class Passage(NamedTuple):
    """A heading, a paragraph, a list's item or a table's row, as plain text."""

    anchor: str
    text: str


@dataclass(frozen=True)
class ManualPage:
    name: str
    html: str
    sections: list[list[Passage]]
    """Each begins with its heading."""
    pictures: dict[str, bytes]
    """By their address in `html`."""

    @property
    def title(self) -> str:
        return self.sections[0][0].text


def page_names() -> list[str]:
    return _NAV_ENTRY.findall((bundled("docs/manual") / "nav.yml").read_text(encoding="utf-8"))


def read_manual(language: str, app_name: str = OWN_NAME) -> dict[str, ManualPage]:
    """A page that is missing costs only itself."""
    there = {file.stem for file in (bundled("docs/manual") / language).glob("*.md")}
    return {name: read_page(name, language, app_name) for name in page_names() if name in there}


def read_page(name: str, language: str, app_name: str = OWN_NAME) -> ManualPage:
    folder = bundled("docs/manual") / language
    html, sections, sources = typeset((folder / f"{name}.md").read_text(encoding="utf-8"), app_name)
    pictures = {source: (folder / source).read_bytes() for source in sources if (folder / source).is_file()}
    return ManualPage(name, html, sections, pictures)


def typeset(markdown: str, app_name: str = OWN_NAME) -> tuple[str, list[list[Passage]], list[str]]:
    """Returns the HTML with an anchor at each passage, the sections, and the pictures' addresses."""
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

    parser = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens: list[Token] = []
    # A section at a time, since the longest page would hold up the window.
    for section in yielding(_BEFORE_SUBHEADING.split(markdown)):
        with _parsing:
            tokens += parser.parse(section)
    sections: list[list[Passage]] = []
    sources: list[str] = []
    for number, (opening, token) in enumerate(yielding(pairwise(tokens))):
        parts = token.children or []
        sources += [str(part.attrs["src"]) for part in parts if part.type == "image"]
        own_text = "".join(map(_plain, parts)).strip()
        for part in parts:
            part.content = renamed(part.content, app_name) if part.type == "text" else part.content
        if not (text := "".join(map(_plain, parts)).strip()):
            continue
        is_later_cell = opening.type in ("td_open", "th_open") and tokens[number - 1].type != "tr_open"
        if is_later_cell:
            row = sections[-1].pop()
            sections[-1].append(row._replace(text=f"{row.text} · {text}"))
            continue
        if opening.type == "heading_open":
            sections.append([])
        anchor = _anchor_of(own_text) if opening.type == "heading_open" else f"passage.{number}"
        sections[-1].append(Passage(anchor, text))
        parts.insert(0, Token("html_inline", "", 0, content=f'<a name="{anchor}"></a>'))
    html: str = parser.renderer.render(tokens, parser.options, {})
    for usual, for_qt in _QT_MARKUP.items():
        html = html.replace(usual, for_qt)
    return html, sections, sources


def _plain(part: "Token") -> str:
    if part.type in ("softbreak", "hardbreak"):
        return " "
    return "" if part.type == "image" else part.content


def _anchor_of(heading: str) -> str:
    """As GitHub makes it, and percent-encoded as it stands in a link."""
    return quote(_NOT_IN_ANCHORS.sub("", heading.lower()).replace(" ", "-"))
