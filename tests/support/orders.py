"""Conversion reports made on the spot."""

import csv

ORDINARY = {
    "Order id": "251004AAAA0001",
    "Order Status": "Completed",
    "Order Time": "2025-10-04 20:07:30",
    "Item id": "111",
    "Item Name": "Soap",
    "Model id": "1",
    "Item Total Commission(฿)": "10",
    "Affiliate Net Commission(฿)": "",
    "Affiliate Item Status": "",
    "Sub_id1": "",
}
_NAMES = ("order", "status", "at", "item", "name", "model", "baht", "net", "item_status", "sub_id")
_HEADINGS = dict(zip(_NAMES, ORDINARY, strict=True))


def write_report(path, *rows):
    """Each row says, by the short names, how it differs from the ordinary one."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, ORDINARY)
        writer.writeheader()
        writer.writerows(ORDINARY | {_HEADINGS[name]: value for name, value in row.items()} for row in rows)
    return path
