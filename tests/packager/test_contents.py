"""What goes into the app. Nothing here builds it."""

import json
import re
import runpy
from pathlib import Path

import pytest
from PIL import Image

from clipferry.media import text_overlay
from clipferry.store.files.branding import read_branding
from packager import dependencies, entry, freezing, licences, linkage, trimming
from packager.feed import make_keys
from packager.icons import derive_icons
from packager.order import CHECKOUT, BuildFailed, read_order
from packager.staging import stage


def test_a_branded_build_with_updates_is_staged(tmp_path):
    (tmp_path / "ภาพ").mkdir()
    Image.new("RGB", (200, 100), "red").save(tmp_path / "ภาพ" / "Shop.PNG")
    (brand := tmp_path / "brand.toml").write_text("name = 'ร้าน \"ดี\"'\nlogo = 'ภาพ/Shop.PNG'", "utf-8-sig")
    root = make_keys(tmp_path / "keys")
    updates = ["--update-feed", "https://example.org/feed/", "--update-root", str(root)]
    order = read_order(["--version", "7.8.9", "--branding", str(brand), *updates])
    stage(order, package := tmp_path / "source" / "clipferry")

    resources = package / "_bundled" / "resources"
    assert '__version__ = "7.8.9"' in (package / "__init__.py").read_text("utf-8")
    assert json.loads((resources / "update/feed.json").read_bytes()) == {"url": "https://example.org/feed/"}
    assert (resources / "update/root.json").read_bytes() == root.read_bytes()
    staged = read_branding(resources / "branding.toml")
    assert (staged.name, staged.logo) == ('ร้าน "ดี"', resources / "logo.png")

    modules = freezing.modules_in(package.parent)
    assert {"clipferry", "clipferry.cli.commands.maintenance", "clipferry.media.overlay_painter"} <= set(
        modules
    )
    assert not any("_bundled" in name for name in modules)
    data = {Path(source).name for source, _ in freezing.data_in(package.parent)}
    assert {"0001_the_queue.py", "core.po", "start.md", "Sarabun-Regular.ttf", "tick.svg", "page.css"} <= data
    assert ("messages.mo" in data, "bundle.py" in data) == (True, False)

    derive_icons(order.logo, icons := tmp_path / "icons")
    with Image.open(icons / "64.png") as icon:
        assert (icon.size, icon.getpixel((32, 32)), icon.getpixel((32, 2))[3]) == (
            (64, 64),
            (255, 0, 0, 255),
            0,
        )
    assert {"icon.ico", "icon.icns"} <= {file.name for file in icons.iterdir()}


def test_a_plain_build_has_no_updates(tmp_path):
    stage(read_order([]), tmp_path / "clipferry")
    assert read_branding(tmp_path / "clipferry/_bundled/resources/branding.toml").name == "Clipferry"
    assert not (tmp_path / "clipferry/_bundled/resources/update").exists()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--version", "v1.2"], "three numbers"),
        (["--update-feed", "https://example.org/"], "go together"),
        (["--update-feed", "example.org"], "not a web address"),
        (["--update-root", "absent.json"], "absent.json cannot be read"),
        (["--update-root", __file__], "not a signed root"),
        (["--branding", "absent.toml"], "absent.toml"),
    ],
)
def test_a_bad_order_is_refused_before_any_work(arguments, words, capsys):
    with pytest.raises(SystemExit):
        read_order(arguments)
    assert words in capsys.readouterr().err


@pytest.mark.parametrize(
    ("used", "spare"),
    [
        ("PySide6/Qt/lib/libQt6Widgets.so.6", "PySide6/Qt/lib/libQt6Quick.so.6"),
        ("PySide6/Qt6Svg.dll", "PySide6/Qt6SvgWidgets.dll"),
        (
            "PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui",
            "PySide6/Qt/lib/QtQml.framework/Versions/A/QtQml",
        ),
        ("QtCore", "QtQml"),
        ("PySide6/plugins/platforms/qwindows.dll", "PySide6/plugins/platforms/qdirect2d.dll"),
        ("PySide6/Qt/plugins/platforms/libqoffscreen.dylib", "PySide6/Qt/plugins/tls/libqopensslbackend.so"),
        ("PySide6/QtNetwork.abi3.so", "PySide6/Qt/translations/qt_de.qm"),
        (
            "PySide6/plugins/multimedia/ffmpegmediaplugin.dll",
            "PySide6/plugins/multimedia/windowsmediaplugin.dll",
        ),
        ("VCRUNTIME140.dll", "api-ms-win-crt-math-l1-1-0.dll"),
        ("babel/locale-data/th.dat", "babel/locale-data/sah.dat"),
        (
            "googleapiclient/discovery_cache/documents/youtube.v3.json",
            "googleapiclient/discovery_cache/documents/a.json",
        ),
        ("qtawesome/fonts/materialdesignicons6-webfont-6.9.96.ttf", "qtawesome/fonts/phosphor-1.3.0.ttf"),
    ],
)
def test_only_what_is_used_is_kept(used, spare):
    qt_libraries = {"Core", "Gui", "Widgets", "Svg"}
    assert (trimming.is_used(used, qt_libraries), trimming.is_used(spare, qt_libraries)) == (True, False)


def test_a_qt_library_is_kept_only_if_something_that_is_kept_needs_it():
    imports = {
        "PySide6/QtMultimedia.abi3.so": ["libQt6Multimedia.so.6", "libc.so.6"],
        "PySide6/Qt/plugins/multimedia/libffmpegmediaplugin.so": ["libQt6Quick.so.6"],
        "PySide6/Qt/lib/libQt6Quick.so.6": ["@rpath/QtQml.framework/Versions/A/QtQml", "Qt6Core.dll"],
        "PySide6/Qt/plugins/imageformats/libqpdf.so": ["libQt6Pdf.so.6"],
        "PySide6/Qt/lib/libQt6Pdf.so.6": ["libQt6Sql.so.6"],
    }
    needed = trimming.needed_qt_libraries({place: place for place in imports}, imports.get)
    assert needed == {"Multimedia", "Quick", "Qml", "Core"}


def test_the_source_uses_nothing_that_is_trimmed():
    source = "".join(file.read_text("utf-8") for file in (CHECKOUT / "src").rglob("*.py"))
    assert set(re.findall(r"PySide6\.Qt(\w+)", source)) <= set(trimming.QT_MODULES)
    # These load every icon font.
    assert not re.search(r"qtawesome\.(icon|font|load_font)\(", source)


@pytest.mark.parametrize("library", ["libreadline.so.8", "PySide6/Qt6DataVisualization.dll"])
def test_a_gpl_library_stops_the_build(library):
    trimming.refuse_gpl(["libssl.so.3", "PySide6/Qt6Core.dll"])
    with pytest.raises(BuildFailed, match=library):
        trimming.refuse_gpl(["libssl.so.3", library])


def test_an_app_that_could_not_read_a_clip_is_not_built():
    with pytest.raises(BuildFailed, match="pymediainfo") as failure:
        trimming.require_essentials(["pymediainfo", "imageio_ffmpeg/binaries/ffmpeg-win-x86_64.exe"])
    assert "imageio_ffmpeg" not in str(failure.value)


def test_a_library_is_carried_unless_a_desktop_has_it():
    needs = {"qt": ["libxcb-cursor.so.0", "libfreetype.so.6"], "libxcb-cursor.so.0": ["libxcb-image.so.0"]}
    needs |= {
        "libxcb-image.so.0": ["libmvec.so.1"],
        "libfreetype.so.6": ["libpng16.so.16"],
        "libpng16.so.16": [],
    }
    offered = {name: Path(name) for name in [*needs, "libmvec.so.1"] if name != "qt"}
    carried = linkage.to_carry([Path("qt")], offered, lambda file: needs[file.name])
    assert carried == {"libxcb-cursor.so.0", "libxcb-image.so.0"}


def test_every_package_comes_with_its_licence_and_no_tool_comes_at_all(tmp_path):
    packages = dependencies.runtime_packages()
    foreign = dependencies.foreign_modules(packages)
    assert {"pytest", "mypy"} <= set(foreign)
    assert {"clipferry", "google", "PySide6", "shiboken6", "tzdata", "keyring"}.isdisjoint(foreign)

    files = licences.gather(folder := tmp_path / "licences", packages, [])
    summary = (folder / "README.txt").read_text("utf-8")
    assert set(re.findall(r"[\w.-]+\.txt", summary)) <= {file.name for file in files}
    assert "General Public License" in (folder / "ffmpeg.txt").read_text("utf-8")
    assert any((folder / "requests").iterdir())
    listed = summary.partition("--------\n")[2].strip().splitlines()
    assert len(listed) == len(packages)
    assert [line for line in listed if "GPL" in line and "LGPL" not in line] == []


@pytest.mark.parametrize("users_own", [{}, {"LD_LIBRARY_PATH": "/mine"}])
def test_other_programs_get_the_users_own_environment(users_own):
    frozen = {
        "LD_LIBRARY_PATH": "/app",
        "QT_PLUGIN_PATH": "/app/qt",
        "_PYI_ARCHIVE_FILE": "/app",
        "LANG": "th",
    }
    frozen |= {f"{name}_ORIG": value for name, value in users_own.items()}
    entry.restore(frozen)
    assert frozen == {"LANG": "th"} | users_own


def test_the_windowed_program_opens_folders_and_still_takes_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("พัดลม", "open"):
        (tmp_path / name).mkdir()
    for opened in ([], ["พัดลม"], [str(tmp_path / "gone"), "พัดลม"], ["--hidden"]):
        assert entry.window_arguments(opened) == ["open", *opened]
    for command in (["open", "--hidden"], ["demo"], ["--version"]):
        assert entry.window_arguments(command) == command


def test_the_frozen_program_paints_when_lettering_asks(tmp_path, monkeypatch, qapp):
    order = {"words": {"name": "พัดลม", "price": "199", "discount": ""}, "styles": ["banner"]}
    (tmp_path / "order.json").write_text(json.dumps(order))
    monkeypatch.setattr("os.environ", {})
    monkeypatch.setattr("sys.argv", ["clipferry", text_overlay.PAINT_ARGUMENT, str(tmp_path)])
    with pytest.raises(SystemExit, match="0"):
        runpy.run_path(entry.__file__, run_name="__main__")
    assert (tmp_path / "banner.png").exists()
