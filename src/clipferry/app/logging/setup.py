"""The log: rotated JSON lines that hold no secret."""

import copy
import json
import os
import re
import traceback
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TextIO

from loguru import logger

from clipferry.data_dir import DataDir
from clipferry.shared_file import shared_opener

if TYPE_CHECKING:
    from loguru import Record

LARGEST_FILE_BYTES = 5_000_000
_SECRET_NAMES = r"upload_id|access_token|refresh_token|client_secret|code_verifier|code|token"
_SECRETS = re.compile(
    rf"((?:\b(?:{_SECRET_NAMES})=|Bearer |[\"'](?:\w+_token|client_secret)[\"']: ?[\"']))[^\s&\"']+"
)


def silence_logs() -> None:
    logger.remove()


def start_logs(home: DataDir, level: str) -> None:
    silence_logs()
    # A log that cannot be written is no reason to refuse work.
    with suppress(OSError):
        home.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = _LogFile(home.logs / "clipferry.jsonl")
        logger.add(
            file, level=level.upper(), format=_as_json, colorize=False, diagnose=False, backtrace=False
        )


def log_files(folder: Path) -> list[Path]:
    """The newest first: a rotated file has its date before `.jsonl`, and a digit sorts below a letter."""
    return sorted(folder.glob("clipferry*.jsonl"), reverse=True)


class _LogFile:
    """Drops the lines that a full disk refuses, for each of which loguru would print a traceback."""

    def __init__(self, path: Path) -> None:
        # A logger of its own is loguru's only public way to its rotating file.
        self._logger = copy.deepcopy(logger)
        self._logger.add(
            path,
            rotation=_Rotation(),
            retention=5,
            # Another Clipferry may rotate it.
            watch=True,
            opener=shared_opener,
            encoding="utf-8",
            delay=True,
            catch=False,
        )

    def write(self, line: str) -> None:
        with suppress(OSError):
            self._logger.opt(raw=True).info(str(line))

    def stop(self) -> None:
        with suppress(OSError):
            self._logger.remove()


class _Rotation:
    """Windows will not rename a log that an editor holds open, and each try costs its line."""

    def __init__(self) -> None:
        self._tried_at = 0

    def __call__(self, line: str, file: TextIO) -> bool:
        size = file.seek(0, os.SEEK_END)
        if size < self._tried_at:
            self._tried_at = 0
        if size + len(line) <= self._tried_at + LARGEST_FILE_BYTES:
            return False
        self._tried_at = size
        return True


def _as_json(record: "Record") -> str:
    data = {name: value for name, value in record["extra"].items() if name != "line"}
    if record["exception"]:
        # No secret is ever put in an exception, but a library's own may quote a request.
        data["traceback"] = _SECRETS.sub(
            r"\1…", "".join(traceback.format_exception(record["exception"].value))
        )
    line = {
        "timestamp": record["time"].isoformat(),
        "level": record["level"].name,
        "component": (record["name"] or "").removeprefix("clipferry."),
        "message_id": data.pop("message_id", None),
        "correlation_id": data.pop("correlation_id", None),
        "event": record["message"],
        "data": data,
    }
    record["extra"]["line"] = json.dumps(line, default=str)
    return "{extra[line]}\n"
