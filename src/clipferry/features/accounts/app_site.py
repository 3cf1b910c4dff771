"""Writes the home page and the privacy policy that Google asks for before an app can be published."""

import re
from contextlib import suppress
from html import escape
from pathlib import Path
from string import Template

from clipferry.bundle import bundled
from clipferry.domain.problems import Refusal
from clipferry.features.accounts.problems import BAD_CONTACT_EMAIL, NO_APP_NAME
from clipferry.features.export_file import save_export

_FOLDER = "google-app-pages"
_PAGES = ("index.html", "privacy.html")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+")


def write_app_site(parent: Path, app_name: str, email: str, program: str) -> Path:
    """Returns their folder. It is one of their own, so that no index.html of the user's is replaced."""
    app_name, email = app_name.strip(), email.strip()
    if not app_name:
        raise Refusal(NO_APP_NAME())
    if not _EMAIL.fullmatch(email):
        raise Refusal(BAD_CONTACT_EMAIL(value=email))
    folder = parent / _FOLDER
    # Saving the first page names the cause.
    with suppress(OSError):
        folder.mkdir()
    for page in _PAGES:
        template = Template((bundled("resources") / "app-site" / page).read_text("utf-8"))
        html = template.substitute(app=escape(app_name), email=escape(email), program=escape(program))
        save_export(folder / page, html.encode())
    return folder
