import re
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from PIL import Image

from clipferry.bundle import bundled
from clipferry.data_dir import DataDir
from clipferry.domain.branding import Branding
from clipferry.domain.problems import Refusal, data
from clipferry.i18n.translator import Translator
from clipferry.store.files.branding import branding_for, read_branding

ZONE = ZoneInfo("Asia/Bangkok")
PAGE = (Path(__file__).parents[2] / "docs" / "branding.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]


@pytest.fixture
def file(tmp_path):
    Image.new("RGB", (8, 4), "orange").save(tmp_path / "mango.png")
    return tmp_path / "branding.toml"


def test_the_bundled_file_is_our_own_look():
    resources = bundled("resources")
    assert read_branding(resources / "branding.toml") == Branding(logo=resources / "icon.svg")


@pytest.mark.parametrize(
    "saved",
    [
        EXAMPLE,
        "\ufeff" + EXAMPLE.replace("\n", "\r\n"),
        EXAMPLE.replace(" ", "\xa0"),
        EXAMPLE.replace("#e8590c", " E8590C "),
    ],
    ids=["plain", "notepad", "pasted", "capitals"],
)
def test_the_example_is_read_however_it_was_saved(file, saved):
    file.write_bytes(saved.encode())
    assert read_branding(file) == Branding(
        "Mango Media",
        file.with_name("mango.png"),
        "#e8590c",
        "#2b1a0e",
        "https://example.com/help",
        "Mango Media · ดูแลช่องของคุณทุกวัน",
    )


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('colour = "#fff"', "unknown_key"),
        ('accent = "orange"', "bad_colour"),
        ("side_bar = 123456", "bad_colour"),
        (f'name = "{"x" * 31}"', "bad_text"),
        ('report_footer = "a\\nb"', "bad_text"),
        ('support_link = "example.com"', "bad_link"),
        ('logo = "missing.png"', "bad_logo"),
        ('logo = "branding.toml"', "bad_logo"),
        ('logo = "linked.svg"', "bad_logo"),
    ],
)
def test_a_bad_value_is_named_by_its_key(file, line, fault):
    file.with_name("linked.svg").write_text('<svg><image href="mango.png"/></svg>')
    file.write_text(line)
    with pytest.raises(Refusal, match=f"branding_{fault}") as raised:
        read_branding(file)
    for language in ("en", "th"):
        said = Translator(language, ZONE).problem(raised.value.problem)
        assert f"“{line.split()[0]}”" in said
        assert str(file) in said


@pytest.mark.parametrize("content", [b"name = Mango", 'name = "ก"'.encode("cp874"), b"#" * 70_000], ids=len)
def test_an_unreadable_file_leaves_the_bundled_look(file, content):
    file.write_bytes(content)
    brand, problem = branding_for(DataDir(file.parent))
    assert (brand.name, brand.logo.name, problem.code) == ("Clipferry", "icon.svg", "branding_unreadable")


def test_the_variable_beats_the_data_folder_which_practice_shares(file, monkeypatch):
    file.write_text('name = "Folder"')
    assert branding_for(DataDir(file.parent, practice=True)) == (Branding(name="Folder"), None)
    (named := file.with_name("other.toml")).write_text('accent = "#0A7"\nname = ""')
    monkeypatch.setenv("CLIPFERRY_BRANDING", str(named))
    assert branding_for(DataDir(file.parent)) == (Branding(accent="#00aa77"), None)


def test_the_name_changes_in_our_words_and_not_in_the_users():
    words = Translator("en", ZONE, Branding(name=r"{A}\1"))
    assert words.problem(data.DATA_TOO_NEW(file="Clipferry.db")) == (
        r"Clipferry.db was written by a newer {A}\1, and is left untouched. Update {A}\1."
    )
    assert words("Quit Clipferry") == r"Quit {A}\1"
