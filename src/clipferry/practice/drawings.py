"""Drawings of the sample products, each standing on a table. Shapes are placed on a square of 100 by 100."""

from collections.abc import Callable
from typing import NamedTuple

from PIL import Image, ImageColor, ImageDraw

_Box = tuple[float, float, float, float]

_SUPERSAMPLING = 2
"""Pillow draws no smooth edges, so the picture is drawn larger and then reduced."""
_FLOOR = 96
_DARK, _STEEL, _WHITE, _LIGHT = "#26303f", "#cbd5e1", "#f8fafc", "#fde68a"


class Pen:
    def __init__(self, picture: Image.Image, left: float, top: float, unit: float) -> None:
        self._draw = ImageDraw.Draw(picture, "RGBA")
        self._left, self._top, self._unit = left, top, unit

    def box(self, box: _Box, colour: str, radius: float = 0) -> None:
        self._draw.rounded_rectangle(self._placed(box), round(radius * self._unit), colour)

    def oval(self, box: _Box, colour: str) -> None:
        self._draw.ellipse(self._placed(box), colour)

    def circle(self, x: float, y: float, radius: float, colour: str) -> None:
        self.oval((x - radius, y - radius, x + radius, y + radius), colour)

    def wedge(self, box: _Box, start: float, end: float, colour: str) -> None:
        self._draw.pieslice(self._placed(box), start, end, colour)

    def arc(self, box: _Box, start: float, end: float, colour: str, width: float) -> None:
        self._draw.arc(self._placed(box), start, end, colour, round(width * self._unit))

    def line(self, points: tuple[float, ...], colour: str, width: float) -> None:
        self._draw.line(self._placed(points), colour, round(width * self._unit), "curve")

    def polygon(self, points: tuple[float, ...], colour: str) -> None:
        self._draw.polygon(self._placed(points), colour)

    def _placed(self, points: tuple[float, ...]) -> list[float]:
        return [(self._top if at % 2 else self._left) + value * self._unit for at, value in enumerate(points)]


Drawing = Callable[[Pen, str], None]
"""Draws a product in a colour."""


class Scene(NamedTuple):
    product: Drawing
    colour: str
    wall: str
    table: str
    zoom: float = 1

    def picture(self, size: tuple[int, int]) -> Image.Image:
        width, height = (side * _SUPERSAMPLING for side in size)
        unit = min(width * 0.95, height * 0.75) * self.zoom / 100
        top = height / 2 - 50 * unit
        picture = Image.new("RGB", (width, height), self.wall)
        picture.paste(ImageColor.getrgb(self.table), (0, round(top + 78 * unit), width, height))
        pen = Pen(picture, width / 2 - 50 * unit, top, unit)
        pen.circle(50, 40, 46, "#ffffff30")
        pen.oval((18, _FLOOR - 5, 82, _FLOOR + 4), "#00000030")
        self.product(pen, self.colour)
        return picture.reduce(_SUPERSAMPLING)


def fan(pen: Pen, colour: str) -> None:
    pen.box((43, 55, 57, 92), colour, 6)
    pen.box((32, 88, 68, _FLOOR), _DARK, 4)
    pen.circle(50, 76, 3, _WHITE)
    pen.circle(50, 34, 31, colour)
    pen.circle(50, 34, 27, _WHITE)
    for angle in range(10, 360, 72):
        pen.wedge((26, 10, 74, 58), angle, angle + 44, colour)
    for inset in (0, 8):
        pen.arc((30 + inset, 14 + inset, 70 - inset, 54 - inset), 0, 360, "#ffffffb0", 0.7)
    pen.circle(50, 34, 6, _DARK)


def fryer(pen: Pen, colour: str) -> None:
    for left in (26, 66):
        pen.box((left, 90, left + 8, _FLOOR), _DARK, 2)
    pen.box((17, 14, 83, 93), colour, 16)
    pen.box((28, 22, 72, 45), _DARK, 7)
    pen.circle(50, 33.5, 8, _STEEL)
    pen.line((50, 33.5, 54, 28), _DARK, 1.5)
    pen.circle(35, 33.5, 2, "#fb923c")
    pen.circle(65, 33.5, 2, "#4ade80")
    pen.box((23, 52, 77, 87), "#00000038", 9)
    pen.box((28, 56, 72, 70), "#7c2d12", 4)
    for step, left in enumerate(range(32, 69, 4)):
        pen.line((left, 69, left + step % 3 - 1, 59 + step % 2 * 2), "#fcd34d", 2.4)
    pen.box((44, 66, 56, 90), _STEEL, 4)


def bottle(pen: Pen, colour: str) -> None:
    pen.arc((41, 1, 59, 19), 180, 360, _DARK, 2.5)
    pen.box((42, 17, 58, 30), _STEEL)
    pen.box((39, 9, 61, 20), _DARK, 3)
    pen.box((33, 25, 67, 60), colour, 13)
    pen.box((33, 42, 67, _FLOOR), colour, 5)
    pen.box((33, 54, 67, 76), _WHITE)
    pen.polygon((50, 57, 45.5, 66, 54.5, 66), colour)
    pen.circle(50, 68, 5, colour)
    pen.box((37, 34, 40, 50), "#ffffff70", 1.5)


def headphones(pen: Pen, colour: str) -> None:
    pen.box((48, 16, 52, 93), _STEEL)
    pen.box((33, 91, 67, _FLOOR), _STEEL, 2.5)
    pen.arc((19, 10, 81, 88), 180, 360, colour, 6)
    pen.arc((22, 14, 78, 84), 235, 305, _DARK, 5)
    for shell, pad in ((13, 25), (71, 65)):
        pen.box((pad, 43, pad + 10, 79), _DARK, 4.5)
        pen.box((shell, 46, shell + 16, 76), colour, 7)


def tumbler(pen: Pen, colour: str) -> None:
    pen.line((54, 24, 57, 6, 67, 3), _WHITE, 3)
    pen.arc((54, 34, 84, 66), 270, 450, _DARK, 4.5)
    pen.polygon((28, 28, 72, 28, 69, 66, 64, _FLOOR, 36, _FLOOR, 31, 66), colour)
    pen.box((27, 26, 73, 32), _STEEL, 1)
    pen.box((29, 20, 71, 26), _DARK, 2)
    pen.line((35, 38, 37, 62), "#ffffff70", 3)
    pen.circle(50, 52, 7, _WHITE)


def lamp(pen: Pen, colour: str) -> None:
    pen.polygon((17, 32, 55, 32, 68, 94, 4, 94), _LIGHT + "70")
    pen.line((66, 91, 80, 46, 58, 9, 38, 15), _DARK, 3.5)
    pen.circle(80, 46, 4, colour)
    pen.circle(36, 32, 7, _LIGHT)
    pen.wedge((15, 11, 57, 53), 180, 360, colour)
    pen.box((50, 89, 82, _FLOOR), colour, 3)
    pen.box((18, 89, 44, 95), _WHITE, 1)
    pen.box((20, 84, 42, 89), "#38bdf8", 1)


def bag(pen: Pen, colour: str) -> None:
    pen.arc((33, 6, 67, 70), 180, 360, _DARK, 3.5)
    pen.polygon((22, 37, 78, 37, 82, _FLOOR, 18, _FLOOR), colour)
    pen.box((22, 37, 78, 43), "#00000028")
    for x, y in ((50, 60), (58, 66), (55, 75), (45, 75), (42, 66)):
        pen.circle(x, y, 6, _WHITE)
    pen.circle(50, 68.5, 4.5, "#f59e0b")
