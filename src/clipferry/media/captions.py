"""The types of caption file, and their conversion to one that YouTube is known to take."""

import re
import tempfile
from pathlib import Path

from clipferry.domain.problems import Problem, files
from clipferry.media import ffmpeg

MAX_CAPTION_BYTES = 20 * 1024**2

_ARROW = re.compile(rb"\d *--> *\d")
_DIALOGUE = re.compile(rb"Dialogue:[^,]*, *\d+:\d")
_CUES = {
    ".srt": _ARROW,
    ".vtt": _ARROW,
    ".sbv": re.compile(rb"\d:\d\d\.\d+,\d+:\d"),
    ".ass": _DIALOGUE,
    ".ssa": _DIALOGUE,
    ".lrc": re.compile(rb"\[\d+:\d\d[.\]]"),
}
CAPTION_SUFFIXES = tuple(_CUES)
_DEMUXERS = {".sbv": "subviewer", ".ass": "ass", ".ssa": "ass", ".lrc": "lrc"}
_CUE_WITHIN_BYTES = 64 * 1024
_TIMEOUT_S = 60


def caption_problem(path: Path) -> Problem | None:
    try:
        if path.stat().st_size > MAX_CAPTION_BYTES:
            return files.CAPTION_FILE_TOO_LARGE(file=path.name, limit_bytes=MAX_CAPTION_BYTES)
        if path.is_file():
            with path.open("rb") as file:
                # Without its zero bytes, a cue in UTF-16 reads like any other.
                if _CUES[path.suffix.lower()].search(file.read(_CUE_WITHIN_BYTES).replace(b"\0", b"")):
                    return None
    except OSError:
        pass
    return files.CAPTION_FILE_UNUSABLE(file=path.name)


def is_converted(suffix: str) -> bool:
    return suffix.lower() in _DEMUXERS


def as_sent(text: str, suffix: str) -> bytes:
    """UTF-8: SRT and VTT as they are, and other types as SRT with no styling. Raises `FfmpegFailed`."""
    if not is_converted(suffix):
        return text.encode()
    from ffmpeg import input as ffmpeg_input

    demuxer = _DEMUXERS[suffix.lower()]
    with tempfile.TemporaryDirectory(prefix="clipferry-", ignore_cleanup_errors=True) as folder:
        (copy := Path(folder, "captions")).write_bytes(text.encode())
        srt = ffmpeg_input(f"file:{copy}", format=demuxer).output("pipe:", format="srt", scodec="text")
        return ffmpeg.run(srt, _TIMEOUT_S).stdout
