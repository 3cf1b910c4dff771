"""The name and look that the app wears."""

import re
from pathlib import Path
from typing import NamedTuple

OWN_NAME = "Clipferry"

# A folder in a path keeps its name. So do the command and the variables, which are in other cases.
_AS_A_NAME = re.compile(rf"(?<![/\\]){OWN_NAME}(?![/\\])")


class Branding(NamedTuple):
    name: str = OWN_NAME
    logo: Path | None = None
    """None leaves it to the app's own."""
    accent: str = "#2458d3"
    side_bar: str = "#141c2f"
    support_link: str = ""
    report_footer: str = ""


OWN_BRAND = Branding()


def renamed(text: str, name: str) -> str:
    """Our own words under another name. Never for what a user wrote."""
    return text if name == OWN_NAME else _AS_A_NAME.sub(lambda _: name, text)
