"""A recording's YouTube title and description, cut to YouTube's limits."""

from clipduel.rules import lifecycle
from clipduel.rules.models import Duel

_TITLE_UNITS = 100
_DESCRIPTION_BYTES = 5000
_NO_BRACKETS = str.maketrans("<>", "‹›")


def title(duel: Duel) -> str:
    line = " ".join(duel.title.translate(_NO_BRACKETS).split())
    return _cut(line, "utf-16-le", 2 * _TITLE_UNITS) or f"Clipduel {duel.id}"


def description(duel: Duel) -> str:
    names = " × ".join(side.display_name or side.username for side in lifecycle.sides(duel))
    text = "\n\n".join(filter(None, (names, duel.description, duel.rules)))
    return _cut(text.translate(_NO_BRACKETS), "utf-8", _DESCRIPTION_BYTES)


def _cut(text: str, encoding: str, size: int) -> str:
    return text.encode(encoding)[:size].decode(encoding, errors="ignore").strip()
