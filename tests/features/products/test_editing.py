import json
import shutil
from pathlib import Path

import pytest

from clipferry.domain.clips.product_form import ProductForm
from clipferry.domain.problems import Refusal
from clipferry.features.products.editing import change_product, create_product, read_form
from clipferry.features.products.library import read_product
from clipferry.features.products.writing import BACKUPS
from clipferry.intake.folders import list_folder

SAMPLES = Path(__file__).parents[2] / "samples" / "folders"
LINK = "https://s.shopee.co.th/new"


def product(folder):
    return read_product(list_folder(folder)).product


def is_readable(folder):
    return bool((known := read_product(list_folder(folder))) and known.product)


@pytest.mark.parametrize("sample", sorted(filter(is_readable, SAMPLES.iterdir())), ids=lambda path: path.name)
def test_an_edit_changes_nothing_else_and_loses_no_file(tmp_path, sample):
    folder = Path(shutil.copytree(sample, tmp_path / "product"))
    before, links = product(folder), read_form(folder)[0].links
    change_product(folder, {"short_description": "ใหม่", "links": (*links, f"ซื้อเลย {LINK} นะ")})
    after = product(folder)
    assert (after.short_description, after.links[-1].url) == ("ใหม่", LINK)
    assert (
        after.model_copy(update={"short_description": before.short_description, "links": after.links[:-1]})
        == before
    )
    kept = {path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    assert {path.read_bytes() for path in sample.iterdir()} <= kept


def test_unknown_keys_numbers_and_an_older_layout_stay(tmp_path):
    link = {"url": LINK, "label": "A", "mine": 1, "is_primary": True}
    older = {
        "Prod_Detail": {"prod_name": "Fan", "privacy": "public", "stock": 12345678901234567890123},
        "aff_detail": {"urls_list": [link], "discount_code": "OLD"},
        "tiktok": {"ratio": 1.5, "id": "007"},
    }
    (file := tmp_path / "prod.json").write_text(json.dumps(older))
    change_product(tmp_path, {"name": "Big fan", "privacy": "", "discount_code": "NEW", "links": (LINK,)})
    older["Prod_Detail"] |= {"prod_name": "Big fan", "privacy": None, "prod_code": "Fan"}
    older["aff_detail"]["discount_code"] = "NEW"
    assert json.loads(file.read_text()) == older
    assert product(tmp_path).key == "fan"


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"name": " "}, "form_without_name"),
        ({"price": "5"}, "form_without_name"),
        ({"name": "a", "price": "cheap"}, "form_bad_price"),
        ({"name": "a", "links": ("javascript:alert(1)",)}, "form_bad_link"),
        ({"name": "a", "discount_ends": "30/2/2573"}, "form_bad_end"),
    ],
)
def test_an_unclear_value_writes_nothing(tmp_path, changes, code):
    with pytest.raises(Refusal, match=code):
        change_product(tmp_path, changes)
    assert list(tmp_path.iterdir()) == []


def test_a_broken_file_is_begun_anew_and_a_broken_link_can_be_mended(tmp_path):
    (file := tmp_path / "config.json").write_text('{"prod_detail": ')
    assert read_form(tmp_path)[1].code == "config_cut_short"
    change_product(tmp_path, {"name": "Fan", "tags": "#a #b"})
    assert product(tmp_path).tags == ("a", "b")
    assert (tmp_path / BACKUPS / "config.json.1.bak").read_text() == '{"prod_detail": '

    file.write_text('{"prod_detail": {"prod_name": "Fan"}, "aff_links": [{"url": "soon", "label": "A"}]}')
    assert read_form(tmp_path)[0].links == ("soon",)
    change_product(tmp_path, {"links": (LINK,)})
    assert [link.url for link in product(tmp_path).links] == [LINK]


def test_another_programs_file_is_left_alone(tmp_path):
    (tmp_path / "config.json").write_text('{"font": 12}')
    change_product(tmp_path, {"name": "Fan"})
    assert (product(tmp_path).name, (tmp_path / "config.json").read_text()) == ("Fan", '{"font": 12}')


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    folder = create_product(tmp_path, ProductForm(name="Fan"))

    def full(_descriptor):
        raise OSError

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(Refusal, match="folder_unwritable"):
        change_product(folder, {"price": "5"})
    assert [path.name for path in folder.rglob("*") if path.is_file()] == ["config.json"]
    assert product(folder).price is None


def test_namesakes_get_their_own_folders_and_numbers(tmp_path):
    folders = [create_product(tmp_path, ProductForm(name=name)) for name in ("Fan", "FAN")]
    assert [(folder.name, product(folder).key) for folder in folders] == [
        ("Fan", "fan"),
        ("FAN (2)", "fan (2)"),
    ]
