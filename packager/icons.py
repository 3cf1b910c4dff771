"""Derives each system's icon files from one picture."""

from pathlib import Path

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QImageReader

from packager.order import BuildFailed

MENU_SIZES = (16, 24, 32, 48, 64, 128, 256)
_LARGEST = 1024


def derive_icons(logo: Path, folder: Path) -> None:
    """Writes `icon.ico`, `icon.icns`, and a PNG named for each of the menu's sizes."""
    folder.mkdir(parents=True)
    square = _square(logo)
    square.save(folder / "icon.ico", sizes=[(size, size) for size in MENU_SIZES])
    square.save(folder / "icon.icns")
    for size in MENU_SIZES:
        square.resize((size, size), Image.Resampling.LANCZOS).save(folder / f"{size}.png")


def _square(logo: Path) -> Image.Image:
    reader = QImageReader(str(logo))
    reader.setScaledSize(reader.size().scaled(_LARGEST, _LARGEST, Qt.AspectRatioMode.KeepAspectRatio))
    drawn = reader.read().convertToFormat(QImage.Format.Format_RGBA8888)
    if drawn.isNull():
        raise BuildFailed(f"{logo} cannot be read as a picture. Save it as PNG or SVG.")
    picture = Image.frombytes("RGBA", (drawn.width(), drawn.height()), bytes(drawn.constBits()))
    square = Image.new("RGBA", (_LARGEST, _LARGEST))
    square.paste(picture, ((_LARGEST - picture.width) // 2, (_LARGEST - picture.height) // 2))
    return square
