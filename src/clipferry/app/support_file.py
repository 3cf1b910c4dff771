"""The support file: what someone needs to find a fault, and nothing that opens an account."""

import io
import json
import os
import platform
import re
import sys
import zipfile
from collections import Counter
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from clipferry import __version__
from clipferry.data_dir import DataDir
from clipferry.domain.problems import Refusal
from clipferry.domain.queue.tasks import NEEDS_PERSON, Status
from clipferry.features.export_file import save_export
from clipferry.store.files.settings_defaults import settings_file

if TYPE_CHECKING:
    from clipferry.app.application import Application

_LIBRARIES = ("PySide6-Essentials", "SQLAlchemy", "requests", "google-resumable-media", "keyring", "pydantic")
_PROXIES = ("HTTPS_PROXY", "HTTP_PROXY", "ALL_PROXY", "https_proxy", "http_proxy", "all_proxy")
_VARIABLES = ("CLIPFERRY_HOME", "CLIPFERRY_PASSPHRASE", "CLIPFERRY_API_URL", "REQUESTS_CA_BUNDLE", *_PROXIES)
_PERSONAL_SETTINGS = ("affiliate_id", "first_comment")
_HIDDEN = "[hidden]"
_SECRET_NAME = r"upload_id|token|secret|verifier|passphrase|password"
_SECRETS = re.compile(
    rf"""(
        (?:{_SECRET_NAME})(?:=|\\*["']:\ ?\\*["'])  # in a query, or quoted in JSON or Python
        | \bcode= | Bearer\  | Basic\  | ya29\. | GOCSPX- | whsec_ | \b1//
        | ://(?=[^\s/"]*@)                          # a proxy's user and password
    )[^\s&"'\\]+""",
    re.VERBOSE,
)


def save_support_file(path: Path, home: DataDir, app: "Application | None") -> None:
    """Works without `app` too, for a data folder that does not open. Raises a `Refusal`."""
    reports = {
        "system.json": _system(home),
        "settings.json": _settings(home),
        "counts.json": _counts(app) if app else {},
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, report in reports.items():
            archive.writestr(name, json.dumps(report, indent=2))
        for log in sorted(home.logs.glob("*.jsonl")):
            # A log may be rotated away meanwhile.
            with suppress(OSError):
                archive.writestr(f"logs/{log.name}", _scrubbed(log.read_text("utf-8", "replace"), home))
    save_export(path, packed.getvalue())


def _system(home: DataDir) -> dict[str, Any]:
    libraries = {}
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):
            libraries[name] = metadata.version(name)
    return {
        "clipferry": __version__,
        "python": platform.python_version(),
        "libraries": libraries,
        "system": platform.platform(),
        "processors": os.cpu_count(),
        "frozen": getattr(sys, "frozen", False),
        "practice": home.practice,
        "variables_set": [name for name in _VARIABLES if os.environ.get(name)],
    }


def _settings(home: DataDir) -> dict[str, Any]:
    values = settings_file(home).current().flat()
    return {key: _HIDDEN if v and key.endswith(_PERSONAL_SETTINGS) else v for key, v in values.items()}


def _counts(app: "Application") -> dict[str, Any]:
    queries = app.queries
    try:
        stuck = queries.tasks(statuses=NEEDS_PERSON)
        return {
            "clips": {status.value: queries.task_count(statuses=[status]) for status in Status},
            "problems": Counter(problem.code for task in stuck for problem in task.problems),
            "waits": [problem.code for problem in queries.outlook().waits],
            "channels": len(queries.channels()),
            "dead_letters": len(queries.dead_letters()),
        }
    except Refusal as refusal:
        return {"unreadable": refusal.problem.code}


def _scrubbed(text: str, home: DataDir) -> str:
    passwords = (re.search(r"^(?:\w+://)?[^:]*:(.+)@", os.environ.get(name, "")) for name in _PROXIES)
    secrets = [form(found[1]) for found in passwords if found for form in (str, unquote)]
    private = dict.fromkeys([*secrets, os.environ.get("CLIPFERRY_PASSPHRASE", "")], _HIDDEN)
    for folder, name in ((home.base, "[data]"), (Path.home(), "~")):
        if folder.name:
            private |= {str(folder): name, folder.as_posix(): name}
    for value, name in private.items():
        # As it stands, and as a traceback's repr and the log's JSON escape it.
        spellings = {value, repr(value)[1:-1]}
        spellings |= {json.dumps(spelling)[1:-1] for spelling in spellings}
        for spelling in sorted(filter(None, spellings), key=len, reverse=True):
            text = text.replace(spelling, name)
    return _SECRETS.sub(rf"\1{_HIDDEN}", text)
