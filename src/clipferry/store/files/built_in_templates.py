"""The templates and the word list that ship with Clipferry. They need no data folder."""

import tomllib
from collections.abc import Iterable
from functools import cache

from clipferry.bundle import bundled
from clipferry.domain.text.template_library import Library, Template, TextRules


def library_with(own: Iterable[Template] = (), rules: TextRules | None = None) -> Library:
    return Library(_templates(), own, rules, _medical_words())


@cache
def _templates() -> tuple[Template, ...]:
    return tuple(
        Template(name=name, language=language, **fields)
        for language in ("th", "en")
        for name, fields in tomllib.loads(_read(f"{language}.toml")).items()
    )


@cache
def _medical_words() -> tuple[str, ...]:
    return tuple(_read("medical-words.txt").splitlines())


def _read(name: str) -> str:
    return (bundled("resources") / "templates" / name).read_text(encoding="utf-8")
