"""Lighter and darker shades of a colour, chosen by WCAG luminance, which is what decides contrast."""

import colorsys

_HALVINGS = 12


def luminance(colour: str) -> float:
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in _parts(colour))
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def within(colour: str, darkest: float, lightest: float) -> str:
    """The colour itself, or its nearest shade with about such a luminance."""
    own = luminance(colour)
    return colour if darkest <= own <= lightest else shade(colour, min(max(own, darkest), lightest))


def shade(colour: str, wanted: float, most_saturation: float = 1) -> str:
    """The same hue with about this luminance."""
    hue, _, saturation = colorsys.rgb_to_hls(*_parts(colour))
    low, high = 0.0, 1.0
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        parts = colorsys.hls_to_rgb(hue, middle, min(saturation, most_saturation))
        found = "#" + "".join(f"{round(part * 255):02x}" for part in parts)
        low, high = (middle, high) if luminance(found) < wanted else (low, middle)
    return found


def _parts(colour: str) -> list[float]:
    return [part / 255 for part in bytes.fromhex(colour[1:])]
