"""Reads the conversion report of Shopee's affiliate site, which has a row for each item ordered."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path

from clipferry.domain.problems import Problem, Refusal, products
from clipferry.features.earnings import problems, report_cells
from clipferry.features.earnings.orders import Item, Order, OrderStatus
from clipferry.intake.link_export import read_link_export
from clipferry.intake.section import excerpt
from clipferry.intake.tables import TableRow, read_table
from clipferry.intake.values import one_line

_SUB_IDS = {f"sub_id{slot}": (f"Sub_id{slot}",) for slot in range(1, 6)}
_COLUMNS = {
    "order_id": ("Order id", "รหัสการสั่งซื้อ"),
    "order_status": ("Order Status", "สถานะการสั่งซื้อ"),
    "ordered_at": ("Order Time", "เวลาที่สั่งซื้อ"),
    "completed_at": ("Complete Time", "เวลาที่สั่งซื้อสำเร็จ"),
    "item_id": ("Item id", "รหัสรายการสินค้า"),
    "name": ("Item Name", "ชื่อรายการสินค้า"),
    "model_id": ("Model id", "เลขที่ โมเดล"),
    "promotion_id": ("Promotion id", "เลขที่โปรโมชั่น"),
    "commission": ("Item Total Commission", "คอมมิชชั่นสินค้าโดยรวม"),
    "net": ("Affiliate Net Commission", "ค่าคอมมิชชั่นสุทธิ"),
    "item_status": ("Affiliate Item Status", "สถานะสินค้า Affiliate"),
    **_SUB_IDS,
}
_ORDER_ID = re.compile(r"(?=.*\d)[\w-]{1,64}", re.ASCII)
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
_SMALLEST = Decimal("0.00001")


def read_conversion_report(path: Path) -> tuple[list[Order], list[Problem]]:
    """An order with an unreadable row is left out whole, since half of it must replace nothing."""
    rows = [row for row in _rows(path) if not _is_note(row)]
    if not rows:
        return [], [problems.REPORT_WITHOUT_ORDERS(file=path.name)]
    report = _Report(path.name, rows)
    rows_of: dict[str, list[TableRow]] = defaultdict(list)
    for row in rows:
        rows_of[row.cells["order_id"].upper()].append(row)
    orders, found = [], report.time_problems()
    for order_id, its_rows in rows_of.items():
        try:
            orders.append(report.order(order_id, its_rows))
        except Refusal as refusal:
            found.append(refusal.problem)
    return orders, found


def _rows(path: Path) -> list[TableRow]:
    try:
        return read_table(path, _COLUMNS, ("order_id", "order_status", "commission"))
    except Refusal as refusal:
        if products.TABLE_WITHOUT_HEADER.among([refusal.problem]) and _is_link_export(path):
            raise Refusal(problems.REPORT_IS_LINK_EXPORT(file=path.name)) from refusal
        raise


def _is_link_export(path: Path) -> bool:
    with suppress(Refusal):
        return any(read_link_export(path))
    return False


def _is_note(row: TableRow) -> bool:
    """Such as a total below the table."""
    cells = row.cells
    return not (cells["order_status"] or cells["item_status"] or _ORDER_ID.fullmatch(cells["order_id"]))


class _Report:
    def __init__(self, file: str, rows: Sequence[TableRow]) -> None:
        self._file = file
        self._rows = rows
        amounts = (row.cells[column] for row in rows for column in ("commission", "net"))
        self._has_decimal_comma = report_cells.uses_decimal_comma(amounts)
        self._ordered_at = {
            row.number: report_cells.moment(row.cells["ordered_at"], row.cells["order_id"]) for row in rows
        }
        self._exported_at = report_cells.exported_at(file)
        completed = (report_cells.moment(row.cells["completed_at"], row.cells["order_id"]) for row in rows)
        self._as_of = self._exported_at or max(
            filter(None, (*self._ordered_at.values(), *completed)), default=_LONG_AGO
        )

    def time_problems(self) -> list[Problem]:
        """Only the first, since one cause spoils a whole column."""
        for row in self._rows:
            if (text := row.cells["ordered_at"]) and not self._ordered_at[row.number]:
                return [problems.ORDER_TIME_UNREADABLE(row=row.number, file=self._file, value=excerpt(text))]
        return []

    def order(self, order_id: str, rows: Sequence[TableRow]) -> Order:
        # Reports that were pasted together repeat an item, perhaps with a later status.
        found = sorted(((self._item(row), row) for row in rows), key=lambda pair: pair[0].status.stage)
        items = {_identity(row): item for item, row in found}
        net = max(self._amount(row, "net") for row in rows)
        ordered_at = self._ordered_at[rows[0].number]
        return Order(order_id, _within(net, items.values()), ordered_at, self._as_of, bool(self._exported_at))

    def _item(self, row: TableRow) -> Item:
        cells = row.cells
        if row.is_misaligned:
            raise Refusal(problems.ORDER_MISALIGNED(row=row.number, file=self._file))
        if not _ORDER_ID.fullmatch(cells["order_id"]):
            raise self._unreadable(row, "order_id")
        is_cancelled = report_cells.status(cells["order_status"]) is OrderStatus.CANCELLED
        deciding = "item_status" if cells["item_status"].strip("-") and not is_cancelled else "order_status"
        if (state := report_cells.status(cells[deciding])) is None:
            raise self._unreadable(row, deciding)
        # Shopee writes 0 for nothing, so a blank means that the file was cut short or changed.
        if state.earns and not cells["commission"]:
            raise self._unreadable(row, "commission")
        sub_ids = tuple(filter(None, (one_line(cells[column]).strip("-") for column in _SUB_IDS)))
        commission = self._amount(row, "commission")
        return Item(
            state, commission, report_cells.exact_id(cells["item_id"]), one_line(cells["name"]), sub_ids
        )

    def _amount(self, row: TableRow, column: str) -> Decimal:
        if (
            found := report_cells.amount(row.cells[column], has_decimal_comma=self._has_decimal_comma)
        ) is None:
            raise self._unreadable(row, column)
        return found

    def _unreadable(self, row: TableRow, column: str) -> Refusal:
        value, heading = excerpt(row.cells[column]), " / ".join(_COLUMNS[column])
        return Refusal(
            problems.ORDER_UNREADABLE(row=row.number, file=self._file, value=value, column=heading)
        )


def _identity(row: TableRow) -> object:
    """Once Excel has rounded the ids, two rows that look alike may well be two items."""
    ids = report_cells.exact_id(row.cells["item_id"]), report_cells.exact_id(row.cells["model_id"])
    return (*ids, row.cells["promotion_id"]) if all(ids) else row.number


def _within(net: Decimal, items: Collection[Item]) -> tuple[Item, ...]:
    """An order earns no more than its net commission, which an agency's fee lowers."""
    earning, others = [i for i in items if i.status.earns], [i for i in items if not i.status.earns]
    gross = sum(item.commission for item in earning)
    if 0 < net < gross:
        shares = [(item.commission * net / gross).quantize(_SMALLEST) for item in earning]
        shares[0] += net - sum(shares)
        earning = [replace(item, commission=share) for item, share in zip(earning, shares, strict=True)]
    return (*earning, *others)
