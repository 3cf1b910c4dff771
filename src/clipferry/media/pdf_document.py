"""A4 pages on which Thai is shaped, wrapped and searchable. Lengths are in millimetres."""

import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

import regex
from fpdf import FPDF

from clipferry.bundle import bundled
from clipferry.domain.text.length import shorten
from clipferry.i18n.thai_line_breaks import BREAK, with_thai_breaks

LEFT, WIDTH, TOP, BOTTOM = 15.0, 180.0, 16.0, 278.0
INK, MUTED, LINE, SOFT, WHITE = "#1a2130", "#586275", "#dfe3ea", "#f4f5f8", "#ffffff"

_FONTS = {False: "Sarabun-Regular", True: "Sarabun-SemiBold"}
_MM_PER_POINT = 25.4 / 72
_LINE_SPACING = 1.55
_EM = 1000
_LONGEST_TEXT = 1000
_EMOJI_PARTS = regex.compile(r"[\p{Cf}\p{Variation_Selector}\p{Me}]")
_PLACES_TO_BREAK = regex.compile(f"(?<= )|{BREAK}")
# A leading vowel stays with its consonant, and so does a vowel that follows one.
_LETTERS = regex.compile(r"[เแโใไ]?\X[ะาๆ]*")


class TextStyle(NamedTuple):
    points: float = 9
    colour: str = INK
    is_strong: bool = False

    @property
    def height(self) -> float:
        """Of a line, with room for stacked marks."""
        return self.points * _MM_PER_POINT * _LINE_SPACING


class PdfDocument(FPDF):
    def __init__(self, footnote: str, signature: str = "") -> None:
        super().__init__(format="A4")
        self._footnote, self._signature = footnote, signature
        self.set_auto_page_break(False)
        self.alias_nb_pages(None)  # type: ignore[arg-type]
        self.c_margin = 0
        self._widths: dict[bool, dict[int, int]] = {}
        for is_strong, name in _FONTS.items():
            self.add_font(name, fname=bundled("resources") / "fonts" / f"{name}.ttf")
            self._widths[is_strong] = dict(self.fonts[name.lower()].cw)  # type: ignore[arg-type]
        self.add_page()

    def footer(self) -> None:
        style = TextStyle(7.5, MUTED)
        self.rule(BOTTOM + 4)
        self.put(self._footnote, LEFT, BOTTOM + 5.5, WIDTH - 15, style)
        self.put(str(self.page_no()), LEFT, BOTTOM + 5.5, WIDTH, style, align="R")
        self.put(self._signature, LEFT, BOTTOM + 5.5 + style.height, WIDTH, TextStyle(7.5, MUTED, True))

    def box(self, x: float, y: float, width: float, height: float, colour: str, edge: str = "") -> None:
        self.set_fill_color(colour)
        if edge:
            self.set_draw_color(edge)
        self.rect(x, y, width, height, "DF" if edge else "F")

    def rule(self, y: float, x: float = LEFT, width: float = WIDTH) -> None:
        self.box(x, y - 0.1, width, 0.2, LINE)

    def put(
        self,
        text: str,
        x: float,
        y: float,
        width: float,
        style: TextStyle,
        *,
        lines: int = 1,
        align: Literal["L", "C", "R"] = "L",
        link: str = "",
    ) -> float:
        """Writes on at most so many lines, and returns where they end."""
        self.set_font(_FONTS[style.is_strong], size=style.points)
        self.set_text_color(style.colour)
        for line in self._wrapped(text, width, style, lines):
            self.set_text_shaping(not line.isascii())
            self.set_xy(x, y)
            # Without the line's true text, readers find a space after each ำ, and a search misses the word.
            self._out(f"/Span <</ActualText <FEFF{line.encode('utf-16-be').hex()}>>> BDC")
            self.cell(width, style.height, line, align=align)
            self._out("EMC")
            if link:
                self.link(x, y, width, style.height, link)
            y += style.height
        return y

    def height_of(self, text: str, width: float, style: TextStyle, lines: int) -> float:
        return len(self._wrapped(text, width, style, lines)) * style.height

    def _wrapped(self, text: str, width: float, style: TextStyle, most: int) -> list[str]:
        widths, room = self._widths[style.is_strong], int(width / (style.points * _MM_PER_POINT) * _EM)

        def measure(part: str) -> int:
            return sum(widths[ord(letter)] for letter in part)

        def pieces(whole: str) -> Iterator[str]:
            for word in _PLACES_TO_BREAK.split(with_thai_breaks(whole)):
                yield from [word] if measure(word) <= room else _LETTERS.findall(word)

        lines = [""]
        for piece in pieces(self._printable(text)):
            if lines[-1] and len(lines) < most and measure(lines[-1] + piece.rstrip()) > room:
                lines.append("")
            lines[-1] += piece
        return [shorten(line.rstrip(), room, measure) for line in lines if line]

    def _printable(self, text: str) -> str:
        letters = map(self._in_font, _EMOJI_PARTS.sub("", text[:_LONGEST_TEXT]))
        return " ".join("".join(letters).split())

    def _in_font(self, letter: str) -> str:
        """Fancy letters become plain, those of other scripts a question mark, and emoji a space."""
        for form in (letter, unicodedata.normalize("NFKC", letter)):
            if form.isprintable() and all(ord(each) in self._widths[False] for each in form):
                return form
        return "?" if letter.isalnum() else " "
