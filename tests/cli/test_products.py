import json
from pathlib import Path

import pytest
from jsonschema import validate

from clipferry.features.products.library import products_below
from tests.features.products.test_editing import product
from tests.intake.test_schema import SCHEMA

SAMPLES = Path(__file__).parent.parent / "samples"
EXPECTED = json.loads((SAMPLES / "links.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_its_products_once(clipferry, tmp_path, name):
    expected = EXPECTED[name]["products"]
    command = ("products", "import", SAMPLES / "shopee" / name, "--into", tmp_path / "shop", "--json")
    first, second = clipferry(*command), clipferry(*command)
    assert (first.status, first.json["created"], second.json["unchanged"]) == (
        0,
        len(expected),
        len(expected),
    )
    folders = [Path(each["folder"]) for each in first.json["products"]]
    assert sorted(products_below(tmp_path / "shop")) == sorted(folders)
    made = [(each.name, each.price.amount, each.links[0].url) for each in map(product, folders)]
    assert made == [(each["product"], each["price"], each["link"]) for each in expected]
    for folder in folders:
        validate(json.loads((folder / "config.json").read_bytes()), SCHEMA)


def test_the_page_keeps_its_numbers_and_shows_names_as_text(clipferry, tmp_path):
    page, export, shop = tmp_path / "page.html", tmp_path / "links.csv", tmp_path / "shop"
    assert clipferry("products", "page", page, "--json").json["error"]["code"] == "page_without_links"
    export.write_text("Item Name,Offer Link\n<img src=x> $title,https://s.shopee.co.th/a?b&c\nBad,none\n")
    imported = clipferry("products", "import", export, "--into", shop)
    assert (imported.status, "Row 3 of links.csv" in imported.out) == (1, True)
    assert clipferry("products", "page", page).status == 0
    html = page.read_text(encoding="utf-8")
    assert '/a?b&amp;c" rel="sponsored noopener"><b>1</b><span>&lt;img src=x&gt; $title</span>' in html

    next(shop.iterdir()).rename(shop / "renamed")
    export.write_text("Item Name,Offer Link\nA fan,https://s.shopee.co.th/f\n")
    clipferry("products", "import", export, "--into", shop)
    links = clipferry("products", "page", page, "--json").json["links"]
    assert [(each["number"], each["product"]) for each in links] == [(1, "<img src=x> $title"), (2, "A fan")]
    assert clipferry("products", "page", export, "--json").json["error"]["code"] == "page_over_other_file"


def test_the_site_is_saved_checked_and_names_a_link_that_earns_nothing(clipferry, tmp_path):
    shop, site = tmp_path / "shop", tmp_path / "site"
    clipferry("products", "add", "Fan https://shopee.co.th/product/1/2", "--into", shop)
    saved = clipferry("products", "site", site, "--title", "Mine", "--address", "mine.netlify.app")
    assert (saved.status, "earns you no commission" in saved.out, (site / "index.html").is_file()) == (
        0,
        True,
        True,
    )
    checked = clipferry("products", "site", "--check", "--json")
    assert (checked.status, checked.json["address"]) == (0, "https://mine.netlify.app")
    clipferry("products", "add", "Hat https://s.shopee.co.th/h", "--into", shop)
    checked = clipferry("products", "site", "--check", "--json")
    assert (checked.status, checked.json["changes"]["new"]) == (1, 1)
    assert clipferry("products", "site", "--json").json["file"] == str(site / "index.html")


def test_many_bad_rows_give_a_few_of_each_kind_and_a_count(clipferry, tmp_path):
    export = tmp_path / "links.csv"
    export.write_text("Item Name,Offer Link\n" + "Fan,nonsense\n" * 1005 + "Lamp,\n")
    command = ("products", "import", export, "--into", tmp_path / "shop")
    shown = clipferry(*command).out
    assert (shown.count("not a link"), "1,000 more" in shown, "has no link" in shown) == (5, True, True)
    assert len(clipferry(*command, "--json").json["problems"]) == 1006
