"""The seller's manual is whole in both languages, and says what the window says."""

import re
from functools import cache
from html import unescape
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from clipferry.domain.problems.catalog import KINDS
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.screens.help.manual import page_names, read_manual
from scripts import troubleshooting
from scripts.troubleshooting import LANGUAGES, MANUAL
from tests.test_translations import english, entries

# The same in both languages, or shown by Google, YouTube or Shopee.
OUTSIDE_LABELS = {"English", "ภาษาไทย"}

manual = cache(read_manual)
in_each_language = pytest.mark.parametrize("language", LANGUAGES)


def found(pattern, language):
    return [
        (page.name, unescape(text))
        for page in manual(language).values()
        for text in re.findall(pattern, page.html, re.DOTALL)
    ]


def bare(label):
    """A label may lose its count, dots or colon, and have a number or “words” for a placeholder."""
    blanked = re.sub(r"\{\w+\}|\d+", "#", re.sub("“.*?”", "“”", " ".join(label.split())))
    return re.sub(r" ?\(#\)$|[…:]$", "", blanked)


@cache
def window_strings(language):
    forms = [form for forms in english().values() for form in forms]
    return {bare(text) for text in (forms if language == "en" else (thai for *_, thai in entries()))}


def is_shown(label, language):
    return bare(label) in window_strings(language)


@in_each_language
def test_the_order_lists_every_page_and_each_screen_has_one(language):
    assert sorted(page_names()) == sorted(file.stem for file in (MANUAL / language).glob("*.md"))
    assert set(Screen) <= set(page_names())


def test_both_languages_have_the_same_headings():
    en, th = ({name: re.findall("<h(.)>", page.html) for name, page in manual(x).items()} for x in LANGUAGES)
    assert en == th
    assert [name for name, levels in en.items() if levels[0] != "1" or "1" in levels[1:]] == []


@in_each_language
def test_every_link_leads_to_a_page_and_a_heading(language):
    anchors = {f"{page}.md#{anchor}" for page, anchor in found('<a name="(.*?)"', language)}
    places = anchors | {f"{name}.md" for name in page_names()}
    broken = [
        (page, unquote(link))
        for page, link in found('href="(?!https://)(.*?)"', language)
        if (f"{page}.md{link}" if link.startswith("#") else link) not in places
    ]
    assert broken == []


@in_each_language
def test_the_pictures_are_there_in_the_pages_language_and_all_in_use(language):
    used = {source for _, source in found('<img src="(.*?)"', language)}
    assert used == {f"../images/{file.name}" for file in (MANUAL / "images").glob(f"*-{language}.png")}


@in_each_language
def test_a_bold_label_is_what_the_window_shows(language):
    labels = [pair for pair in found("<strong>(.*?)</strong>", language) if pair[1] not in OUTSIDE_LABELS]
    assert [(page, label) for page, label in labels if not is_shown(label, language)] == []


def test_a_label_may_fill_a_placeholder_but_not_be_made_up():
    verdicts = [is_shown(label, "en") for label in ("Open step 3", "My products", "Start uploading now")]
    assert verdicts == [True, True, False]


@in_each_language
def test_no_markdown_is_left_showing(language):
    """Bold that ends in punctuation needs a space after it, which Thai easily lacks."""
    assert found(r".{0,20}(?:\*\*|\]\(|\|---)", language) == []


@in_each_language
def test_troubleshooting_is_fresh(language):
    written = troubleshooting.page_file(language).read_text(encoding="utf-8")
    is_fresh = written == troubleshooting.fresh_page(language)
    assert is_fresh, "Run scripts/troubleshooting.py"


def test_troubleshooting_has_every_area():
    listed = {kind.code for area in troubleshooting.AREAS for kind in troubleshooting.kinds_of(area)}
    assert listed == KINDS.keys()


def test_a_message_is_shown_with_blanks_and_its_signs_kept():
    shown = troubleshooting.readable("{file} has *a|b* in my_key until {end_at}: {odd}", "en")
    assert shown == r"‹file› has \*a\|b\* in my_key until ‹time›: …"


@in_each_language
def test_a_page_parsed_by_sections_has_the_parts_of_the_whole(language):
    parts, parser = re.compile(r"<(h\d|pre|li|th|a href)\b"), MarkdownIt("commonmark").enable("table")
    for name, page in manual(language).items():
        whole = parser.render((MANUAL / language / f"{name}.md").read_text(encoding="utf-8"))
        assert parts.findall(page.html) == parts.findall(whole), name
