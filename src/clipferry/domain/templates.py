"""Fills `{variables}` into a title, description or comment, within YouTube's limits.

A template is only ever split and joined, so it can run no code, and a value is never read as a template.
"""

import difflib
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from clipferry.domain import metadata
from clipferry.domain.problems import Problem, ProblemKind, plans
from clipferry.domain.text import Measure, shorten, utf8_length, utf16_length

_TOKEN = re.compile(r"\{\{|\}\}|\{([\w\u0e00-\u0e7f]+)\}")
_GIVE_WAY = ("long_description", "short_description", "product_name")
"""The product's own words, in the order in which they are shortened."""

_SAFE_BRACKETS = str.maketrans("<>", "‹›")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")

_CURRENCY_BEFORE = r"(?:฿ *)?"
_CURRENCY_AFTER = r"(?: *(?:บาท|฿|\.-|baht\b|THB\b))?"
_LABELS = {
    "price": (
        r"(?:(?:ราคา(?:พิเศษ|เริ่มต้น)?|เพียง|แค่|เหลือ|ใน(?=ราคา)|\b(?:price|only|just|for|at|now)\b)[: ]*)*"
        + _CURRENCY_BEFORE,
        _CURRENCY_AFTER + r"(?: *(?:เท่านั้น|only\b))?",
    ),
    "discount": (r"(?:(?:ส่วนลด|ลด(?:สูงสุด|ทันที|ถึง)?|\b(?:discount|save)\b)[: ]*)*", r"(?: *(?:%|off\b))?"),
    "discount_code": (r"(?:(?:(?:ใช้|ใส่)?โค้ด(?:ส่วนลด)?|\b(?:use|discount|code)\b)[: ]*)*", ""),
}
"""The words before and after a variable that mean nothing without its value."""


@dataclass(frozen=True)
class Field:
    limit: int
    measure: Measure
    tidy: Callable[[str], str]
    shortened: ProblemKind
    too_long: ProblemKind


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _paragraphs(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(line.rstrip() for line in text.split("\n"))).strip()


TITLE = Field(metadata.TITLE_LIMIT, utf16_length, _one_line, plans.TITLE_SHORTENED, plans.TITLE_TOO_LONG)
DESCRIPTION = Field(
    metadata.DESCRIPTION_LIMIT_BYTES,
    utf8_length,
    _paragraphs,
    plans.DESCRIPTION_SHORTENED,
    plans.DESCRIPTION_TOO_LONG,
)
COMMENT = Field(
    metadata.COMMENT_LIMIT, utf16_length, _paragraphs, plans.COMMENT_SHORTENED, plans.COMMENT_TOO_LONG
)


def as_template(text: str) -> str:
    """A template that gives exactly this text."""
    return text.replace("{", "{{").replace("}", "}}")


def variables_in(template: str) -> list[str]:
    return [token[1] for token in _TOKEN.finditer(template) if token[1]]


def render(template: str, values: Mapping[str, str], field: Field) -> tuple[str, list[Problem]]:
    used = variables_in(template)
    problems = [_unknown(name, values) for name in dict.fromkeys(used) if name not in values]
    template = _without_gaps(template.replace("\r\n", "\n"), values)
    fitted = dict(values)

    def filled() -> str:
        text = _TOKEN.sub(lambda token: fitted.get(token[1], token[0]) if token[1] else token[0][0], template)
        return field.tidy(_CONTROL.sub("", text.replace("\r\n", "\n")))

    text = filled()
    if "<" in text or ">" in text:
        problems.append(plans.BRACKETS_REPLACED())
    for name in (name for name in _GIVE_WAY if name in used):
        while fitted[name] and (excess := field.measure(text.translate(_SAFE_BRACKETS)) - field.limit) > 0:
            words = field.tidy(fitted[name]).translate(_SAFE_BRACKETS)
            share = -(-excess // used.count(name))
            fitted[name] = shorten(words, field.measure(words) - share, field.measure)
            text = filled()

    text = text.translate(_SAFE_BRACKETS)
    if (length := field.measure(text)) > field.limit:
        problems.append(field.too_long(length=length, limit=field.limit))
    elif fitted != values:
        problems.append(field.shortened(limit=field.limit))
    return text, problems


def _unknown(name: str, values: Mapping[str, str]) -> Problem:
    closest = difflib.get_close_matches(name.lower(), values, n=1, cutoff=0)
    return plans.UNKNOWN_VARIABLE(name=f"{{{name}}}", suggestion=f"{{{closest[0]}}}")


def _without_gaps(template: str, values: Mapping[str, str]) -> str:
    """Drops a line that has nothing to say, and the label of a value that is missing."""
    lines = template.split("\n")
    if len(lines) > 1:
        lines = [line for line in lines if _says_something(line, values)]
    template = "\n".join(lines)
    for name, (before, after) in _LABELS.items():
        if values.get(name) == "":
            template = re.sub(rf"(?i) *{before}(?<!\{{)\{{{name}\}}{after}", "", template)
    if re.search("฿|บาท", values.get("price", "")):
        template = re.sub(rf"(?i){_CURRENCY_BEFORE}\{{price\}}{_CURRENCY_AFTER}", "{price}", template)
    return template


def _says_something(line: str, values: Mapping[str, str]) -> bool:
    names = variables_in(line)
    return not names or any(values.get(name) != "" for name in names)
