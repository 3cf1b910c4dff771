import pytest

from clipferry.domain.clips.product_form import ProductForm, with_primary
from clipferry.features.products.editing import change_product, create_product, read_form
from clipferry.features.products.importing import import_links
from tests.features.products.test_editing import product

SHORT, PLAIN = "https://s.shopee.co.th/", "https://shopee.co.th/product/9/"


@pytest.fixture
def shop(tmp_path):
    return tmp_path / "shop"


@pytest.fixture
def take(tmp_path, shop):
    def take(*rows):
        (file := tmp_path / "links.csv").write_text(
            "\n".join(["Item Name,Price,Product Link,Offer Link", *rows])
        )
        return import_links(file, shop).model_dump(mode="json")

    return take


def outcomes(result):
    return [(each["outcome"], *each["kept"]) for each in result["products"]]


def test_a_second_import_finds_a_moved_folder_and_keeps_the_sellers_edits(take, shop):
    take(f"Fan,199,{PLAIN}1,{SHORT}a", f"Mat,99,{PLAIN}2,{SHORT}b")
    (shop / "summer").mkdir()
    fan = (shop / "Fan").rename(shop / "summer" / "best seller")
    change_product(fan, {"name": "My fan", "code": "F1", "tags": "cool"})
    change_product(shop / "Mat", {"price": "89", **with_primary(product(shop / "Mat"), f"{PLAIN}2")})

    rows = f"Fan 2030,179,{PLAIN}1,{SHORT}c", f"Mat,79,{PLAIN}2,{SHORT}d"
    assert outcomes(take(*rows)) == [("updated", "name"), ("updated", "price", "link")]
    assert read_form(fan)[0] == ProductForm(
        name="My fan", code="F1", price="179", tags="cool", links=(f"{SHORT}c",), spare_links=(f"{PLAIN}1",)
    )
    mat = read_form(shop / "Mat")[0]
    assert (mat.price, mat.links, mat.spare_links) == ("89", (f"{PLAIN}2",), (f"{SHORT}d",))

    files = sorted(shop.rglob("*"))
    assert [outcome for outcome, *_ in outcomes(take(*rows))] == ["unchanged"] * 2
    assert sorted(shop.rglob("*")) == files


def test_products_with_no_id_are_known_by_link(take, shop):
    create_product(shop, ProductForm(name="By hand", links=(f"{SHORT}h",)))
    first = take(f"Mat,1,,{SHORT}a", f"Mat,2,,{SHORT}b", f"Fan,3,,{SHORT}c", f"Lamp,4,{PLAIN}4,{SHORT}h")
    assert outcomes(first) == [("created",)] * 3 + [("updated", "name")]
    assert product(shop / "Mat").key != product(shop / "Mat (2)").key
    assert outcomes(take(f"Mat,5,,{SHORT}b", f"Fan,,,{SHORT}c")) == [("updated",), ("unchanged",)]
    assert [str(product(shop / name).price) for name in ("Mat", "Mat (2)", "Fan")] == ["1", "5", "3"]


def test_a_name_joins_only_a_bare_product_to_the_only_item_of_that_name(take, shop):
    create_product(shop, ProductForm(name="Fan"))
    others = [
        create_product(shop, ProductForm(name="Mat", links=(f"{SHORT}mine",))),
        create_product(shop, ProductForm(name="Cup", code="555")),
        create_product(shop, ProductForm(name="Lamp")),
    ]
    before = [read_form(folder) for folder in others]
    fan, lamps = f"Fan,1,{PLAIN}1,{SHORT}a", (f"Lamp,4,{PLAIN}4,{SHORT}d", f"Lamp,5,{PLAIN}5,{SHORT}e")
    result = take(fan, fan, f"Mat,2,{PLAIN}2,{SHORT}b", f"Cup,3,,{SHORT}c", *lamps)
    assert (outcomes(result), result["repeats"]) == ([("updated",)] + [("created",)] * 4, 1)
    assert read_form(shop / "Fan")[0].links == (f"{SHORT}a",)
    assert [read_form(folder) for folder in others] == before


def test_a_product_whose_file_is_broken_is_neither_doubled_nor_overwritten(take, shop):
    take(row := f"Fan,199,{PLAIN}123456,{SHORT}a")
    file = (shop / "Fan").rename(shop / "renamed") / "config.json"
    file.write_bytes(broken := file.read_bytes()[:-20])
    result = take(row, f"Mat,99,{PLAIN}777777,{SHORT}b")
    assert [problem["code"] for problem in result["problems"]] == ["row_folder_broken"]
    assert (sorted(path.name for path in shop.iterdir()), file.read_bytes()) == (["Mat", "renamed"], broken)
