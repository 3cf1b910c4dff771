"""Reads a CSV or XLSX table by its headings, as Shopee writes it and as Excel saves it again."""

import csv
import io
import re
import unicodedata
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from zipfile import ZipFile

from clipferry.domain.problems import Refusal, configs, products
from clipferry.intake.encoding import decode
from clipferry.intake.values.words import clean, squashed, visible

MAX_BYTES = 30 * 1024**2
MAX_UNPACKED_BYTES = 200 * 1024**2
MAX_ROWS = 100_000
_MAX_COLUMNS = 200
_HEADER_WITHIN_ROWS = 50
_DELIMITERS = ",;\t|"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
# A unit in brackets, and the marks whose spelling differs between Shopee's own files.
_NOT_OF_A_HEADING = re.compile(r"\(.*\)|[\u0e48-\u0e4c*:\"]")
_KEPT_AS_TEXT = re.compile(r"""="(.*)"|'(\d+)""")

Grid = Iterator[Sequence[str]]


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
    max_rows: int = MAX_ROWS,
) -> list[TableRow]:
    """The rows below the first row that has the `required` headings. Raises `Refusal`.

    `columns` gives the headings that each column may have, the English one first.
    """
    data = _read(path)
    names = {_heading(heading): name for name, headings in columns.items() for heading in headings}
    grids = _sheets(data, path.name) if data.startswith(_ZIP) else _splittings(data, path.name)
    for grid in grids:
        numbered = enumerate(grid, 1)
        for _, cells in islice(numbered, _HEADER_WITHIN_ROWS):
            places = _places(cells, names)
            if places.keys() >= set(required):
                body = list(islice(_rows(numbered, cells, places, columns), max_rows + 1))
                if len(body) > max_rows:
                    raise Refusal(products.TABLE_TOO_LONG(file=path.name, limit=max_rows))
                return body
    wanted = ", ".join(" / ".join(columns[name][:2]) for name in required)
    raise Refusal(products.TABLE_WITHOUT_HEADER(file=path.name, columns=wanted))


def _heading(text: str) -> str:
    # NFKC turns full-width brackets and letters into plain ones.
    return squashed(_NOT_OF_A_HEADING.sub("", unicodedata.normalize("NFKC", visible(text[:100]))))


def _places(cells: Sequence[str], names: Mapping[str, str]) -> dict[str, int]:
    places: dict[str, int] = {}
    for place, cell in enumerate(cells[:_MAX_COLUMNS]):
        if name := names.get(_heading(cell)):
            places.setdefault(name, place)
    return places


def _rows(
    numbered: Iterable[tuple[int, Sequence[str]]],
    header: Sequence[str],
    places: Mapping[str, int],
    columns: Collection[str],
) -> Iterator[TableRow]:
    blank = dict.fromkeys(columns, "")
    for number, cells in numbered:
        found = {name: _cell(cells[place]) for name, place in places.items() if place < len(cells)}
        # Files that were joined repeat their headings.
        is_header = all(text == _cell(header[places[name]]) for name, text in found.items())
        if any(found.values()) and not is_header:
            yield TableRow(number, blank | found, any(cell.strip() for cell in cells[len(header) :]))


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
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(configs.PATH_UNREADABLE(path=path.name)) from error
    if len(data) > MAX_BYTES:
        raise Refusal(products.TABLE_TOO_LARGE(file=path.name, limit_bytes=MAX_BYTES))
    if data.startswith(_OLD_EXCEL):
        raise Refusal(products.TABLE_UNREADABLE(file=path.name))
    return data


def _splittings(data: bytes, file: str) -> Iterator[Grid]:
    """The text as each delimiter splits it. Only the right one shows the headings."""
    try:
        lines = io.StringIO(decode(data)).readlines()
    except UnicodeDecodeError as error:
        raise Refusal(products.TABLE_UNREADABLE(file=file)) from error
    return (_records(lines, delimiter) for delimiter in _DELIMITERS)


def _records(lines: Sequence[str], delimiter: str) -> Grid:
    """A stray quote spoils only its own line, where `csv` alone would swallow the rest."""
    start = 0
    while start < len(lines):
        rest = (lines[number] for number in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            yield next(reader)
            start += reader.line_num
        except csv.Error:
            yield _record_with_stray_quote(lines[start], delimiter)
            start += 1


def _record_with_stray_quote(line: str, delimiter: str) -> Sequence[str]:
    mark = re.escape(delimiter)
    cells = re.finditer(rf'(?:^|{mark}) *+(?:"((?:[^"]|"")*+)" *+(?={mark}|$)|([^{mark}]*))', line)
    return [cell[2] if cell[1] is None else cell[1].replace('""', '"') for cell in cells]


def _sheets(data: bytes, file: str) -> Iterator[Grid]:
    from openpyxl import load_workbook

    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Refusal(products.TABLE_TOO_LARGE(file=file, limit_bytes=MAX_UNPACKED_BYTES))
        # openpyxl warns of styles and extensions, which do not bear on the values.
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    except Refusal:
        raise
    except Exception as error:  # A damaged workbook raises errors of a dozen kinds.
        raise Refusal(products.TABLE_UNREADABLE(file=file)) from error
    for sheet in book.worksheets:
        yield _sheet_rows(sheet.iter_rows(1, 1_048_576, 1, _MAX_COLUMNS, values_only=True), file)


def _sheet_rows(rows: Iterable[Sequence[object]], file: str) -> Grid:
    try:
        for row in rows:
            yield list(map(_as_text, row)) if any(row) else ()
    except Exception as error:
        raise Refusal(products.TABLE_UNREADABLE(file=file)) from error


def _as_text(value: object) -> str:
    """Excel shows 15 digits of a number, and the rest is noise."""
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)
