"""Splits CSV text into rows, in time that grows in step with its size."""

import csv
import re
from collections.abc import Iterator, Sequence

from clipferry.domain.problems import Refusal, products
from clipferry.intake import table_limits as limits
from clipferry.intake.encoding import decode

_DELIMITERS = ",;\t|"


def csv_readings(data: bytes, file: str) -> Iterator[Iterator[Sequence[str]]]:
    """The rows as each delimiter splits them. Only the right one shows the headings."""
    try:
        lines = decode(data).removesuffix("\n").split("\n", limits.MAX_LINES)
    except UnicodeDecodeError as error:
        raise Refusal(products.TABLE_UNREADABLE(file=file)) from error
    if len(lines) > limits.MAX_LINES:
        raise Refusal(products.TABLE_TOO_LONG(file=file, limit=limits.MAX_LINES))
    if max(map(len, lines)) > limits.MAX_LINE_LETTERS:
        raise Refusal(products.TABLE_LINE_TOO_LONG(file=file, limit=limits.MAX_LINE_LETTERS))
    return (_rows(lines, delimiter, file) for delimiter in _DELIMITERS)


def _rows(lines: Sequence[str], delimiter: str, file: str) -> Iterator[Sequence[str]]:
    """A stray quote spoils only its own line, where `csv` alone would swallow the rest."""
    mark = re.escape(delimiter)
    loose_cell = re.compile(rf'(?:^|{mark}) *+(?:"((?:[^"]|"")*+)" *+(?={mark}|$)|([^{mark}]*))')
    start = failed_at = loose_cells = 0
    while start < len(lines):
        if '"' not in (line := lines[start]) and f"{delimiter} " not in line:
            yield line.split(delimiter)
            start += 1
            continue
        # A quote that is left open above the last fault would run into that fault again.
        source = [line] if start < failed_at else _lines_from(lines, start)
        reader = csv.reader(source, delimiter=delimiter, skipinitialspace=True, strict=True)
        try:
            yield next(reader)
            start += reader.line_num
        except csv.Error:
            failed_at = max(failed_at, start + reader.line_num - 1)
            if (loose_cells := loose_cells + line.count(delimiter) + 1) > limits.MAX_CELLS:
                raise Refusal(products.TABLE_UNREADABLE(file=file)) from None
            yield [quoted.replace('""', '"') or bare for quoted, bare in loose_cell.findall(line)]
            start += 1


def _lines_from(lines: Sequence[str], start: int) -> Iterator[str]:
    """As many as one row may take."""
    letters = 0
    for number in range(start, len(lines)):
        yield lines[number] + "\n"
        if (letters := letters + len(lines[number]) + 1) > limits.MAX_LINE_LETTERS:
            return
