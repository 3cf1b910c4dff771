import configparser
import re
import shutil
import sys
import tarfile
from dataclasses import replace
from email import message_from_string

import pytest

from packager import linux, macos, portable, tools, windows
from packager.icons import derive_icons
from packager.order import CHECKOUT, BuildFailed, Order


@pytest.fixture
def order(tmp_path):
    return Order("1.2.0", 'ร้าน {app}: "A, B" \\', tmp_path / "brand.toml", work=tmp_path, dist=tmp_path)


def test_the_archive_is_named_for_updates_and_unpacks_to_one_folder(order):
    order.app.mkdir()
    (order.app / "data").touch(mode=0o600)
    made = portable.archive(order.app, order.output(".tar.gz"))
    assert re.fullmatch(r"clipferry-1\.2\.0-(linux|windows|macos)-(x86_64|arm64)\.tar\.gz", made.name)
    with tarfile.open(made) as archive:
        members = [(each.name, each.mode, each.uname) for each in archive]
    assert members == [("clipferry", 0o755, ""), ("clipferry/data", 0o644, "")]


def test_the_menu_entry_speaks_both_languages_and_takes_folders(order):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_string(linux.menu_entry(order))
    entry = parser["Desktop Entry"]
    assert entry["Name"] == 'ร้าน {app}: "A, B" \\\\'
    assert entry["Exec"] == "/opt/clipferry/clipferry-window %F"
    assert "คลิป" in entry["Comment[th]"]


def test_the_deb_says_what_it_needs(order):
    fields = message_from_string(linux.control(order, "amd64", ["libc6 (>= 2.35)", "libgl1"], 2048))
    assert (fields["Version"], fields["Installed-Size"]) == ("1.2.0", "2")
    assert fields["Depends"] == "libc6 (>= 2.35), libgl1"


@pytest.fixture
def windows_order(order):
    order = replace(order, name='ร้าน "A" & ${B}\'s `$TEMP`')
    derive_icons(CHECKOUT / "resources" / "icon.svg", order.icons)
    return order


def test_the_windows_installer_takes_a_name_as_text_and_no_path_of_this_machine(windows_order):
    script = windows.write_installer_source(windows_order)
    text = script.read_text("utf-8-sig")
    assert '!define APP_LABEL "ร้าน A && $$ B \'s `$$TEMP`"' in text.splitlines()
    assert str(windows_order.work) not in text
    assert {file.name for file in script.parent.iterdir()} == {script.name, "icon.ico", "banner.bmp"}


@pytest.mark.skipif(not shutil.which("makensis"), reason="needs NSIS")
def test_the_windows_installer_compiles_with_no_warning_and_asks_for_no_administrator(windows_order):
    windows_order.app.mkdir()
    (windows_order.app / "clipferry.exe").touch()
    windows.write_installer_source(windows_order)
    assert b'level="asInvoker"' in windows.installer(windows_order).read_bytes()


def test_the_mac_app_asks_for_the_system_that_its_wheels_need():
    either = "Tag: cp311-abi3-macosx_10_9_x86_64\nTag: cp311-abi3-macosx_14_0_arm64"
    assert macos.oldest_system(["Tag: py3-none-any", either]) == "12.0"
    assert macos.oldest_system([either, "Tag: cp311-abi3-macosx_13_0_universal2"]) == "13.0"


def test_a_tool_that_is_missing_or_fails_is_explained():
    with pytest.raises(BuildFailed, match=r"needs no-such-tool\. Install it"):
        tools.require("no-such-tool", "Install it.")
    with pytest.raises(BuildFailed, match="no room"):
        tools.run(sys.executable, "-c", "raise SystemExit('no room')")
