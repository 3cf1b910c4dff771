"""A video file, and what was found in it."""

from enum import StrEnum
from pathlib import Path

from clipferry.domain.clips.identity import FileVersion
from clipferry.domain.problems import Problem
from clipferry.domain.value import Value

FIRST_VIDEO_SUFFIXES = (".mp4", ".mov", ".avi", ".mkv", ".webm")
"""Those that every release has taken for clips."""
VIDEO_SUFFIXES = (
    *FIRST_VIDEO_SUFFIXES,
    *(".m4v", ".mpeg4", ".qt", ".3gp", ".3gpp", ".3g2", ".f4v", ".flv", ".wmv", ".asf", ".mxf", ".ogv"),
    *(".mts", ".m2ts", ".m2t", ".ts", ".mpg", ".mpeg", ".mpe", ".mpegps", ".vob"),
)
MAX_SIZE_BYTES = 256 * 1024**3
MAX_DURATION_S = 12 * 3600
UNVERIFIED_MAX_DURATION_S = 15 * 60
SHORT_MAX_DURATION_S = 180


class Kind(StrEnum):
    VIDEO = "video"
    SHORT = "short"


class VideoFacts(Value):
    """The size is as shown: after rotation, and with square pixels."""

    duration_s: float
    width: int
    height: int

    @property
    def kind(self) -> Kind:
        is_short = self.height >= self.width and self.duration_s <= SHORT_MAX_DURATION_S
        return Kind.SHORT if is_short else Kind.VIDEO


class Caption(Value):
    path: Path
    language: str | None = None
    """None stands for the video's own language."""


class Clip(Value):
    """`facts` is None only where `problems` holds an error, and `fingerprint` empty if it cannot be read."""

    path: Path
    size: int = 0
    mtime_ns: int = 0
    fingerprint: str = ""
    content_hash: str | None = None
    """Of every byte. It is taken at an import only where the fingerprint left a doubt."""
    facts: VideoFacts | None = None
    thumbnail: Path | None = None
    captions: tuple[Caption, ...] = ()
    problems: tuple[Problem, ...] = ()

    @property
    def version(self) -> FileVersion:
        return FileVersion(self.path, self.size, self.mtime_ns)
