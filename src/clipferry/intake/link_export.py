"""Reads the table of links that Shopee's affiliate site exports."""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from clipferry.domain.problems import Problem, Refusal, products
from clipferry.domain.text.links import product_ids
from clipferry.domain.value import Value
from clipferry.intake.commission_rate import parse_rate
from clipferry.intake.section import excerpt
from clipferry.intake.tables import TableRow, read_table
from clipferry.intake.values import one_line, parse_link, parse_price

MAX_PRODUCTS = 20_000

_COLUMNS = {
    "item_id": ("Item Id", "รหัสสินค้า", "Product Id"),
    "name": ("Item Name", "ชื่อสินค้า", "Product Name"),
    "price": ("Price", "ราคา"),
    "commission_rate": ("Commission Rate", "อัตราค่าคอมมิชชัน", "อัตราค่าคอมมิชชั่น"),
    "product_link": ("Product Link", "ลิงก์สินค้า", "ลิงค์สินค้า"),
    "offer_link": ("Offer Link", "ลิงก์ข้อเสนอ", "ลิงค์ข้อเสนอ", "Affiliate Link"),
}
_NO_VALUE = ("", "-", "--", "n/a", "#n/a", "null", "none", "nan")
# An id that Excel showed as 2.35E+10 comes back as 23500000000.
_WHOLE_ID = re.compile(r"([0-9]+)(?<!00000)(?:\.0+)?")


class ExportedProduct(Value):
    """What an export says of one product. Any value may be blank."""

    item_id: str = ""
    name: str = ""
    price: str = ""
    offer_link: str = ""
    product_link: str = ""
    commission_rate: str = ""


def read_link_export(path: Path) -> Iterator[tuple[int, ExportedProduct | None, list[Problem]]]:
    """Each row's number, its offer unless it is unusable, and its problems. Raises `Refusal` at once."""
    rows = read_table(path, _COLUMNS, ("name", "offer_link"), MAX_PRODUCTS)
    if all(map(_is_note, rows)):
        raise Refusal(products.TABLE_WITHOUT_PRODUCTS(file=path.name))
    return ((row.number, *_offer(row, path.name)) for row in rows if not _is_note(row))


def _is_note(row: TableRow) -> bool:
    """Such as a total below the table."""
    cells = row.cells
    has_link = any("/" in text for text in (cells["offer_link"], cells["product_link"], cells["item_id"]))
    return not (has_link or cells["name"] or cells["item_id"].isdigit())


def _offer(row: TableRow, file: str) -> tuple[ExportedProduct | None, list[Problem]]:
    cells = {name: "" if text.casefold() in _NO_VALUE else one_line(text) for name, text in row.cells.items()}
    place: dict[str, str | int] = {"row": row.number, "file": file}
    if row.is_misaligned:
        return None, [products.ROW_MISALIGNED(**place)]
    if not cells["name"]:
        return None, [products.ROW_WITHOUT_NAME(**place)]
    offer_link, product_link = _link(cells["offer_link"]), _link(cells["product_link"])
    if cells["offer_link"] and not offer_link:
        return None, [products.ROW_BAD_LINK(**place, value=excerpt(cells["offer_link"]))]
    if not (offer_link or product_link):
        return None, [products.ROW_WITHOUT_LINK(**place)]

    problems = [] if offer_link else [products.ROW_WITHOUT_OFFER(**place)]
    if "????" in cells["name"]:
        problems.append(products.ROW_LOST_LETTERS(**place, value=excerpt(cells["name"])))
    price = canonical_price(cells["price"])
    if cells["price"] and not price:
        problems.append(products.ROW_BAD_PRICE(**place, value=excerpt(cells["price"])))
    # The link's id comes first, since Excel rounds the column's.
    ids = product_ids(product_link) or product_ids(offer_link)
    stated = _WHOLE_ID.fullmatch(cells["item_id"].replace(",", ""))
    item_id = ids[1] if ids else stated[1] if stated else ""
    rate = parse_rate(cells["commission_rate"])
    offer = ExportedProduct(
        item_id=item_id,
        name=cells["name"],
        price=price,
        offer_link=offer_link,
        product_link=product_link,
        commission_rate="" if rate is None else f"{rate}%",
    )
    return offer, problems


def _link(text: str) -> str:
    with suppress(ValueError):
        return parse_link(text)
    return ""


def canonical_price(text: str) -> str:
    """One spelling for each price, so that saving the file again changes no product."""
    with suppress(ValueError):
        # With a decimal comma, a spreadsheet writes 79.5 as 79,5.
        price = parse_price(re.sub(r"^(\d+),(\d)$", r"\1.\2", text))
        return price.as_written or f"{price.amount.normalize():f}"
    return ""
