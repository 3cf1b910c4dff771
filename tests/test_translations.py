"""Every English string has its Thai, and every Thai string is still in use."""

import re
from collections import Counter
from functools import cache
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import clipferry
from clipferry.bundle import bundled
from clipferry.domain import problems
from clipferry.domain.problems.catalog import KINDS
from clipferry.i18n.translations import load_catalogue, translations

QT_CATALOGUE = "qt.po"


@cache
def english():
    """By singular text, all its forms."""
    keywords = {"_": None, "translatable": None, "plural": (1, 2)}
    found = (
        message for _, _, message, *_ in extract_from_dir(Path(clipferry.__file__).parent, keywords=keywords)
    )
    forms = [(message,) if isinstance(message, str) else tuple(filter(None, message)) for message in found]
    forms += [(text,) for kind in KINDS.values() for text in (kind.cause, kind.fix)]
    return {each[0]: each for each in forms if each}


@cache
def entries():
    found = []
    for path in sorted((bundled("i18n") / "th").glob("*.po")):
        with path.open("rb") as file:
            for entry in read_po(file, locale="th", abort_invalid=True):
                first = [text if isinstance(text, str) else text[0] for text in (entry.id, entry.string)]
                found += [(path.name, *first)] if entry.id else []
    return found


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


def test_no_thai_is_missing():
    assert sorted(english().keys() - {text for _, text, thai in entries() if thai}) == []


def test_no_thai_is_stale():
    assert [text for file, text, _ in entries() if file != QT_CATALOGUE and text not in english()] == []


def test_a_string_is_translated_in_one_place():
    counts = Counter(text for file, text, _ in entries() if file != QT_CATALOGUE)
    assert [text for text, count in counts.items() if count > 1] == []


def test_thai_keeps_the_placeholders():
    changed = [
        text
        for _, text, thai in entries()
        if text in english() and placeholders(thai) != set().union(*map(placeholders, english()[text]))
    ]
    assert changed == []


def test_each_problem_has_a_code_of_its_own_and_is_in_the_catalog():
    areas = [import_module(f"{problems.__name__}.{area.name}") for area in iter_modules(problems.__path__)]
    kinds = [kind for area in areas for kind in vars(area).values() if isinstance(kind, problems.ProblemKind)]
    assert [kind.code for kind in kinds if KINDS.get(kind.code) is not kind] == []


def test_the_compiled_catalogue_has_every_string():
    expected = {text: thai for _, text, thai in entries()}
    assert {text: translations("th").gettext(text) for text in expected} == expected


def test_the_catalogue_is_compiled_again_when_it_is_stale_or_damaged(tmp_path):
    (folder := tmp_path / "th").mkdir()
    for thai in ("เริ่ม", "เริ่มเลย"):
        (folder / "core.po").write_text(f'msgid "Start"\nmsgstr "{thai}"\n', "utf-8-sig")
        assert load_catalogue(folder).gettext("Start") == thai
    whole = (compiled := folder / "messages.mo").read_bytes()
    for length in (0, 10, len(whole) - 3):
        compiled.write_bytes(whole[:length])
        assert load_catalogue(folder).gettext("Start") == thai
    compiled.unlink()
    compiled.mkdir()
    assert load_catalogue(folder).gettext("Start") == thai
