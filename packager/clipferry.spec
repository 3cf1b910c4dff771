# PyInstaller runs this file, and gives it the names that it does not import.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_dynamic_libs, collect_submodules, copy_metadata

from packager import dependencies, freezing, licences, macos, trimming, windows
from packager.order import COMMAND, PACKAGER, WINDOW

source, icons, name, version = Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3], sys.argv[4]
packages = dependencies.runtime_packages("team")

found = Analysis(
    [str(PACKAGER / "entry.py")],
    pathex=[str(source)],
    hiddenimports=freezing.modules_in(source) + collect_submodules("tzdata"),
    binaries=collect_dynamic_libs("pymediainfo", search_patterns=["*.so.*", "*.dll", "*.dylib"]),
    datas=[
        *freezing.data_in(source),
        *collect_data_files("fpdf"),
        *collect_data_files("tzdata"),
        # The keyring finds its backends in the metadata, and a support file reads versions there.
        *(files for package in packages for files in copy_metadata(package.name)),
    ],
    excludes=[*trimming.UNUSED_MODULES, *dependencies.foreign_modules(packages)],
)
qt = trimming.needed_qt_libraries({place: source for place, source, _ in found.binaries}, freezing.imports_of)
binaries = freezing.used_binaries(found.binaries, qt)
files = binaries + [entry for entry in found.datas if trimming.is_used(entry[0], qt)]
notices = licences.gather(Path(workpath, "licences"), packages, freezing.borrowed(binaries).values())
files += [(str(file.relative_to(workpath)), str(file), "DATA") for file in notices]
trimming.require_essentials([place for place, *_ in files + found.pure])

code = PYZ(found.pure)
programs = [
    EXE(
        code,
        found.scripts,
        [("X utf8", None, "OPTION")],
        name=program,
        console=program == COMMAND,
        icon=str(icons / "icon.ico") if sys.platform == "win32" else None,
        version=windows.version_resource(name, version) if sys.platform == "win32" else None,
        exclude_binaries=True,
        upx=False,
    )
    for program in (COMMAND, WINDOW)
]
folder = COLLECT(*programs, files, name=COMMAND, upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{name}.app",
        icon=str(icons / "icon.icns"),
        bundle_identifier="app.clipferry.Clipferry",
        version=version,
        info_plist=macos.properties(version, packages),
    )
