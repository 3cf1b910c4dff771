"""Finds words in the manual. Thai has no spaces between words, so a word may be any part of the text."""

import unicodedata
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from clipferry.gui.screens.help.manual import ManualPage, Passage

LONGEST_SEARCH = 200
_MOST_HITS = 30
_RUN = 3
_LEAST_LIKENESS = 0.6


class Hit(NamedTuple):
    page: str
    where: str
    passage: Passage


def search(pages: Iterable[ManualPage], typed: str) -> list[Hit]:
    """The best passage of each section that has all the words.

    Where none has, passages that look like what was typed: a slip, or a message with a file's name in it.
    """
    wanted = _folded(typed)
    sections = [(page, section) for page in pages for section in page.sections]
    whole = [(page, section) for page, section in sections if _has_all(wanted.split(), page, section)]
    if whole:
        return _ranked(whole, partial(_closeness, wanted), least=0)
    return _ranked(sections, partial(_likeness, wanted), least=_LEAST_LIKENESS)


def _ranked(
    sections: list[tuple[ManualPage, list[Passage]]], score: Callable[[Passage], float], least: float
) -> list[Hit]:
    scored = []
    for page, (heading, *body) in sections:
        best = max(body or [heading], key=score)
        if max(score(best), score(heading)) >= least:
            where = page.title if heading.text == page.title else f"{page.title} › {heading.text}"
            shown = best._replace(anchor=heading.anchor) if score(heading) >= score(best) else best
            scored.append((2 * score(heading) + score(best), Hit(page.name, where, shown)))
    scored.sort(key=lambda pair: -pair[0])
    return [hit for _, hit in scored[:_MOST_HITS]]


def _has_all(words: list[str], page: ManualPage, section: list[Passage]) -> bool:
    text = _folded(" ".join([page.title, *(passage.text for passage in section)]))
    return bool(words) and all(word in text for word in words)


def _closeness(wanted: str, passage: Passage) -> float:
    text = _folded(passage.text)
    return sum(part in text for part in (wanted, *wanted.split()))


def _likeness(wanted: str, passage: Passage) -> float:
    text = _folded(passage.text)
    runs = {wanted[start : start + _RUN] for start in range(len(wanted) - _RUN + 1)}
    return sum(run in text for run in runs) / max(len(runs), 1)


def _folded(text: str) -> str:
    """แ is often typed as two เ, and pasted Thai may hold invisible breaks."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("\u200b", "").replace("เเ", "แ")
    return " ".join(plain.split())
