"""Links as they are pasted."""

import re

from clipferry.domain.text.links import product_ids
from clipferry.intake.values.text import visible

_MAX_LENGTH = 2000
_LINK = re.compile(r"(?:(https?):/{1,2}|//)?((?:[a-z0-9-]+\.)+[a-z]{2,}(?::\d+)?)([/?#][^\s<>\"]*)?", re.I)


def parse_link(text: str) -> str:
    """A whole web address. `https://` is added where it was left out."""
    text = visible(text).strip("<>\"'“”")
    link = _LINK.fullmatch(text) if len(text) <= _MAX_LENGTH else None
    if link is None:
        raise ValueError("not a link")
    scheme, host, rest = link.groups()
    url = f"{(scheme or 'https').lower()}://{host.lower()}{rest or ''}"
    # Raises where the address that a redirect carries is broken.
    product_ids(url)
    return url
