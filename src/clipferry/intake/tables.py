"""Reads a CSV or XLSX table by its headings, as Shopee writes it and as Excel saves it again."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from clipferry.domain.problems import Refusal, configs, products
from clipferry.intake import table_limits as limits
from clipferry.intake.csv_rows import csv_readings
from clipferry.intake.values.text import clean, squashed, visible
from clipferry.intake.xlsx_rows import xlsx_sheets

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A unit in brackets, and the marks whose spelling differs between Shopee's own files.
_NOT_OF_A_HEADING = re.compile(r"\(.*\)|[\u0e48-\u0e4c*:\"]")
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'(\d+)""")


@dataclass(frozen=True)
class TableRow:
    number: int
    """As a spreadsheet numbers it."""
    cells: dict[str, str]
    """Has every column that was asked for, blank where the file lacks it."""
    is_misaligned: bool
    """It has more cells than the headings, so none of them can be trusted."""


def read_table(
    path: Path,
    columns: Mapping[str, Sequence[str]],
    required: Collection[str],
    max_rows: int = limits.MAX_ROWS,
) -> list[TableRow]:
    """The rows below the first row that has the `required` headings. Raises `Refusal`.

    `columns` gives the headings that each column may have, the English one first.
    """
    data = _read(path)
    names = {_heading(heading): name for name, headings in columns.items() for heading in headings}
    grids = (xlsx_sheets if data.startswith(_ZIP) else csv_readings)(data, path.name)
    for grid in grids:
        numbered = enumerate(grid, 1)
        for _, cells in islice(numbered, limits.HEADER_WITHIN_ROWS):
            places = _places(cells, names)
            if places.keys() >= set(required):
                # All is measured before any is cleaned, so that a refusal is quick.
                body = list(_raw_rows(numbered, cells, places, max_rows, path.name))
                return list(_cleaned(body, {name: cells[place] for name, place in places.items()}, columns))
    wanted = ", ".join(" / ".join(columns[name][:2]) for name in required)
    raise Refusal(products.TABLE_WITHOUT_HEADER(file=path.name, columns=wanted))


def _heading(text: str) -> str:
    # NFKC turns full-width brackets and letters into plain ones.
    return squashed(_NOT_OF_A_HEADING.sub("", unicodedata.normalize("NFKC", visible(text[:100]))))


def _places(cells: Sequence[str], names: Mapping[str, str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, cell in enumerate(cells[: limits.HEADER_WITHIN_COLUMNS]):
        if cell and (name := names.get(_heading(cell))):
            places.setdefault(name, place)
    return places


def _raw_rows(
    numbered: Iterable[tuple[int, Sequence[str]]],
    header: Sequence[str],
    places: Mapping[str, int],
    max_rows: int,
    file: str,
) -> Iterator[TableRow]:
    """The rows that hold something, as they are written. Raises `Refusal` past a limit."""
    headings = {name: header[place] for name, place in places.items()}
    rows = letters = 0
    for number, cells in numbered:
        if len(cells) > limits.MAX_COLUMNS:
            raise Refusal(products.TABLE_TOO_WIDE(file=file, limit=limits.MAX_COLUMNS))
        if not any(cells):
            continue
        found = {name: cells[place] for name, place in places.items() if place < len(cells)}
        if max(map(len, found.values()), default=0) > limits.MAX_CELL_LETTERS:
            raise Refusal(products.TABLE_CELL_TOO_LONG(file=file, limit=limits.MAX_CELL_LETTERS))
        text = "".join(found.values())
        if (letters := letters + len(text)) > limits.MAX_LETTERS:
            raise Refusal(products.TABLE_TOO_MUCH_TEXT(file=file, limit=limits.MAX_LETTERS))
        if text.strip() and found != headings:
            if (rows := rows + 1) > max_rows:
                raise Refusal(products.TABLE_TOO_LONG(file=file, limit=max_rows))
            yield TableRow(number, found, bool("".join(cells[len(header) :]).strip()))


def _cleaned(
    rows: Iterable[TableRow], headings: Mapping[str, str], columns: Collection[str]
) -> Iterator[TableRow]:
    blank = dict.fromkeys(columns, "")
    repeated = {name: _cell(text) for name, text in headings.items()}
    for row in rows:
        found = {name: _cell(text) for name, text in row.cells.items()}
        # Files that were joined repeat their headings.
        if any(found.values()) and not found.items() <= repeated.items():
            row.cells.update(blank | found)
            yield row


def _cell(text: str) -> str:
    text = clean(text)
    return (kept[1] or kept[2] or "") if (kept := _KEPT_AS_TEXT.fullmatch(text)) else text


def _read(path: Path) -> bytes:
    try:
        if not path.exists():
            raise Refusal(configs.PATH_MISSING(path=str(path)))
        # Opening a pipe or a device could wait for ever.
        if not path.is_file():
            raise Refusal(products.TABLE_UNREADABLE(file=path.name))
        with path.open("rb") as file:
            data = file.read(limits.MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(configs.PATH_UNREADABLE(path=path.name)) from error
    if len(data) > limits.MAX_BYTES:
        raise Refusal(products.TABLE_TOO_LARGE(file=path.name, limit_bytes=limits.MAX_BYTES))
    if data.startswith(_OLD_EXCEL):
        raise Refusal(products.TABLE_UNREADABLE(file=path.name))
    return data
