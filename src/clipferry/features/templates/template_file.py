"""Reads and writes a JSON file of templates."""

import difflib
import json
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from clipferry.domain.problems import Problem, Refusal, configs
from clipferry.domain.text.template_library import Template, name_key
from clipferry.features.templates import problems
from clipferry.intake import fields
from clipferry.intake.json_file import parse_json, read_start
from clipferry.intake.section import Section, excerpt

MAX_FILE_BYTES = 4 * 1024**2
MAX_TEMPLATES = 500
_MAX_MARKS = 400_000
"""Of commas, quotes and brackets, each of which costs time to read."""
_MAX_WARNINGS = 20
_KEYS = ("name", "category", "language", "titles", "description", "tags")


def as_json(chosen: Iterable[Template]) -> bytes:
    listed = [{key: getattr(template, key) for key in _KEYS} for template in chosen]
    return json.dumps({"templates": listed}, ensure_ascii=False, indent=2).encode() + b"\n"


def read_templates(path: Path) -> tuple[list[Template], list[Problem]]:
    """Takes `{"templates": [...]}`, a list, or one template. Returns warnings too, or raises `Refusal`."""
    file, found, warnings = path.name, dict[str, Template](), list[Problem]()
    for number, members in enumerate(_entries(_document(path), file), 1):
        section = Section(members, file, f"templates[{number}]")
        template = _template(section, number)
        if found.setdefault(name_key(template.name), template) != template:
            raise Refusal(problems.TEMPLATE_TWICE(file=file, name=excerpt(template.name)))
        for _, key in section.unasked():
            if len(warnings) < _MAX_WARNINGS:
                warnings.append(_unknown_key(section, key))
    return list(found.values()), warnings


def _document(path: Path) -> Any:
    if not os.path.lexists(path):
        raise Refusal(configs.PATH_MISSING(path=str(path)))
    data = read_start(path, MAX_FILE_BYTES)
    if len(data) > MAX_FILE_BYTES or sum(map(data.count, b',"[]{}')) > _MAX_MARKS:
        raise _too_large(path.name)
    return parse_json(data, path.name) if data.strip() else None


def _entries(document: Any, file: str) -> list[dict[str, Any]]:
    if isinstance(document, dict):
        root = Section(document, file)
        listed = root.get("templates")[1]
        is_one = root.get("name")[1] or root.get("titles", "title")[1]
        document = listed or (document if is_one else None)
    entries = [document] if isinstance(document, dict) else document
    if not entries or not isinstance(entries, list) or not all(isinstance(each, dict) for each in entries):
        raise Refusal(problems.NOT_TEMPLATES(file=file))
    if len(entries) > MAX_TEMPLATES:
        raise _too_large(file)
    return entries


def _template(section: Section, number: int) -> Template:
    name, (titles_key, written) = section.read(fields.LINE, "name"), section.get("titles", "title")
    lines = written.split("\n") if isinstance(written, str) else written
    listed = lines if isinstance(lines, list) else [lines]
    titles = tuple(filter(None, (section.parse(fields.LINE, titles_key, each) for each in listed)))
    if not name or not titles:
        key = "titles" if name else "name"
        raise Refusal(problems.TEMPLATE_INCOMPLETE(file=section.file, number=number, key=key))
    return Template(
        name=name,
        titles=titles,
        description=section.read(fields.TEXT, "description") or "",
        tags=section.read(fields.TAGS, "tags") or (),
        category=section.read(fields.LINE, "category") or "",
        language=section.read(fields.LANGUAGE, "language") or "th",
    )


def _unknown_key(section: Section, key: str) -> Problem:
    place = {"file": section.file, "key": section.path_of(key)}
    closest = difflib.get_close_matches(excerpt(key).lower(), _KEYS, n=1)
    return configs.KEY_MISSPELT(**place, suggestion=closest[0]) if closest else configs.KEY_UNKNOWN(**place)


def _too_large(file: str) -> Refusal:
    return Refusal(problems.TEMPLATES_TOO_LARGE(file=file, limit_bytes=MAX_FILE_BYTES, limit=MAX_TEMPLATES))
