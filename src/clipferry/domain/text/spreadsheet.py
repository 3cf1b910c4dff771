"""CSV that Excel opens as UTF-8, and in which every text stays a text; and cells pasted from it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Cell = str | int | float | None

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]+")
# In some regions Excel starts a new cell at each semicolon.
_BEFORE_FORMULA = re.compile(r'(?:^|(?<=;))(?=[\s"\ufeff\u200b]*[=+\-@＝＋－＠])')
# A spreadsheet quotes only a cell that has several lines, so `csv` would eat the quotes of a plain one.
_FIRST_CELL = re.compile(r'^(?:"((?:[^"\n]|"")*\n(?:[^"]|"")*)"(?=\t|$)|([^\t\n]*)).*', re.MULTILINE)


def first_column(pasted: str) -> list[str]:
    """The first cell of each row, on one line. An empty cell keeps its place."""
    rows = "\n".join(pasted.rstrip().splitlines())
    cells = (quoted.replace('""', '"') or plain for quoted, plain in _FIRST_CELL.findall(rows))
    return [" ".join(cell.split()) for cell in cells] if rows else []


def to_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_harmless, row) for row in rows)
    return text.getvalue().encode("utf-8-sig", "replace")


def _harmless(cell: Cell) -> Cell:
    return _BEFORE_FORMULA.sub("'", _CONTROL.sub(" ", cell)) if isinstance(cell, str) else cell
