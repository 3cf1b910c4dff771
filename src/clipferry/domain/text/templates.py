"""Fills `{variables}` into a title, description or comment, within YouTube's limits.

A template is only ever split and joined, so it can run no code, and a value is never read as a template.
"""

import difflib
import re
from collections.abc import Callable, Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from clipferry.domain.clips import metadata
from clipferry.domain.problems import Problem, ProblemKind, plans
from clipferry.domain.text.length import Measure, shorten, utf8_length, utf16_length, without_hidden
from clipferry.domain.text.standard_text import ENGLISH, THAI

_TOKEN = re.compile(r"\{\{|\}\}|\{([\w\u0e00-\u0e7f]+)\}")
_GIVE_WAY = ("long_description", "short_description", "product_name", "short_name")
"""The product's own words, in the order in which they are shortened."""
_LONGEST_TEXT = 20_000
"""Twice what any field holds."""

_CURRENCY_BEFORE = r"(?:฿ *)?"
_CURRENCY_AFTER = r"(?: *(?:บาท|฿|\.-|baht\b|THB\b))?"
_LABELS = {
    "price": (
        r"(?:(?:ราคา(?:พิเศษ|เริ่มต้น)?|เพียง|แค่|เหลือ|ใน(?=ราคา)|\b(?:price|only|just|for|at|now)\b)[: ]*){0,8}"
        + _CURRENCY_BEFORE,
        _CURRENCY_AFTER + r"(?: *(?:เท่านั้น|only\b))?",
    ),
    "discount": (r"(?:(?:ส่วนลด|ลด(?:สูงสุด|ทันที|ถึง)?|\b(?:discount|save)\b)[: ]*){0,8}", r"(?: *(?:%|off\b))?"),
    "discount_code": (r"(?:(?:(?:ใช้|ใส่)?โค้ด(?:ส่วนลด)?|\b(?:use|discount|code)\b)[: ]*){0,8}", ""),
    "discount_ends": (r"(?:(?:(?:ใช้ได้|ส่วนลด)?ถึง|วันที่|หมดเขต|\b(?:valid|until|ends)\b)[: ]*){0,8}", ""),
    "link_number": (r"(?:(?:พิกัด|ลิงก์|หมายเลข|เบอร์|\b(?:link|number|no\b\.?))[: ]*){0,8}#?", ""),
}
"""The words before and after a variable that mean nothing without its value."""
# A rounded price starts with a word, which follows no ฿, and joins the Thai word before it: ราคาประมาณ.
_SIGN_BEFORE = re.compile(rf"(?i)฿ *\{{price\}}{_CURRENCY_AFTER}")
_BEFORE_THAI_WORD = re.compile(r"(?<=ราคา) \{price\}")
_STRANDED = re.compile(r"^ *[|·,] *|(?<! )(?: *[|·•,]| +[–-])(?= *(?:[|·•,]|$))|(?<! ) *\( *\)")
"""What parted a missing value from its neighbours."""


class TextField(NamedTuple):
    limit: int
    measure: Measure
    tidy: Callable[[str], str]
    shortened: ProblemKind
    too_long: ProblemKind


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _paragraphs(text: str) -> str:
    text = "\n".join([line.rstrip() for line in text.split("\n")]).strip()
    return re.sub(r"\n{3,}", "\n\n", text) if "\n\n\n" in text else text


TITLE = TextField(metadata.TITLE_LIMIT, utf16_length, _one_line, plans.TITLE_SHORTENED, plans.TITLE_TOO_LONG)
DESCRIPTION = TextField(
    metadata.DESCRIPTION_LIMIT_BYTES,
    utf8_length,
    _paragraphs,
    plans.DESCRIPTION_SHORTENED,
    plans.DESCRIPTION_TOO_LONG,
)
COMMENT = TextField(
    metadata.COMMENT_LIMIT, utf16_length, _paragraphs, plans.COMMENT_SHORTENED, plans.COMMENT_TOO_LONG
)


def as_template(text: str) -> str:
    """A template that gives exactly this text."""
    return text.replace("{", "{{").replace("}", "}}")


@lru_cache(maxsize=1024)
def variables_in(template: str) -> tuple[str, ...]:
    return tuple(token[1] for token in _TOKEN.finditer(template) if token[1])


def unknown_variables(template: str, known: Collection[str]) -> list[Problem]:
    return [_unknown(name, known) for name in dict.fromkeys(variables_in(template)) if name not in known]


def render(template: str, values: Mapping[str, str], field: TextField) -> tuple[str, list[Problem]]:
    if len(template) > _LONGEST_TEXT:
        too_long = field.too_long(length=field.measure(template), limit=field.limit)
        return without_hidden(template[:_LONGEST_TEXT]), [too_long]
    used = variables_in(template)
    # A long value in many places would take gigabytes before it was shortened.
    cut = {name: values[name][:_LONGEST_TEXT] for name in set(used) if name in values}
    given = tuple(map(cut.get, used))
    text, problems = _rendered(template, given, field)
    unknown = unknown_variables(template, values) if None in given else []
    return text, [*unknown, *problems]


@lru_cache(maxsize=8)
def _rendered(
    template: str, given: tuple[str | None, ...], field: TextField
) -> tuple[str, tuple[Problem, ...]]:
    """The clips of a product often have one description, which they then share in memory too."""
    used = variables_in(template)
    values = {name: value for name, value in zip(used, given, strict=True) if value is not None}
    problems = []
    missing = frozenset(name for name in used if values.get(name) == "")
    price = values.get("price", "")
    if price.startswith(THAI.about):
        template = _BEFORE_THAI_WORD.sub("{price}", _SIGN_BEFORE.sub("{price} บาท", template))
    elif price.startswith(ENGLISH.about):
        template = _SIGN_BEFORE.sub("{price} baht", template)
    pieces = _pieces(template, missing, "฿" in price or "บาท" in price)
    shortened: dict[str, str] = {}

    def filled() -> str:
        text = "".join([shortened.get(name, values.get(name, piece)) for name, piece in pieces])
        return field.tidy(without_hidden(text))

    text = filled()
    if "<" in text or ">" in text:
        problems.append(plans.BRACKETS_REPLACED())
    text = _safe(text)
    for name in (name for name in _GIVE_WAY if name in values):
        while (excess := field.measure(text) - field.limit) > 0 and shortened.get(name, values[name]):
            words = _safe(field.tidy(shortened.get(name, values[name])))
            share = -(-excess // used.count(name))
            shortened[name] = shorten(words, field.measure(words) - share, field.measure)
            text = _safe(filled())

    if (length := field.measure(text)) > field.limit:
        problems.append(field.too_long(length=length, limit=field.limit))
    elif shortened:
        problems.append(field.shortened(limit=field.limit))
    return text, tuple(problems)


def _safe(text: str) -> str:
    return text.replace("<", "‹").replace(">", "›")


def _unknown(name: str, known: Collection[str]) -> Problem:
    closest = difflib.get_close_matches(name.lower(), known, n=1, cutoff=0)
    return plans.UNKNOWN_VARIABLE(name=f"{{{name}}}", suggestion=f"{{{closest[0]}}}")


@lru_cache(maxsize=1024)
def _pieces(template: str, missing: frozenset[str], price_has_currency: bool) -> tuple[tuple[str, str], ...]:
    """Each variable's name and each run of plain text (with no name), beside the text as it stands."""
    lines = template.replace("\r\n", "\n").split("\n")
    if len(lines) > 1:
        lines = [line for line in lines if _says_something(line, missing)]
    template = "\n".join(_without_labels(line, missing) for line in lines)
    if price_has_currency:
        template = re.sub(rf"(?i){_CURRENCY_BEFORE}\{{price\}}{_CURRENCY_AFTER}", "{price}", template)
    pieces, end = [], 0
    for token in _TOKEN.finditer(template):
        pieces += [
            ("", template[end : token.start()]),
            (token[1], token[0]) if token[1] else ("", token[0][0]),
        ]
        end = token.end()
    return (*pieces, ("", template[end:]))


def _says_something(line: str, missing: frozenset[str]) -> bool:
    names = variables_in(line)
    return not names or not missing.issuperset(names)


def _without_labels(line: str, missing: frozenset[str]) -> str:
    if not (gaps := missing.intersection(variables_in(line))):
        return line
    for name in sorted(gaps):
        before, after = _LABELS.get(name, ("", ""))
        space = "(?<! ) *" if before else ""
        line = re.sub(rf"(?i){space}{before}(?<!\{{)\{{{name}\}}{after}", "", line)
    return _STRANDED.sub("", line).lstrip(" ")
