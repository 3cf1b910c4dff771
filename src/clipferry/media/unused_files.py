"""Names the files of a product folder that look like a video, picture or caption, and are not used."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

from clipferry.domain.clips.clip import VIDEO_SUFFIXES
from clipferry.domain.problems import Problem, ProblemKind, files
from clipferry.media.captions import CAPTION_SUFFIXES
from clipferry.media.pictures import PICTURE_SUFFIXES

_MOST_NAMED = 10
_OTHER_VIDEOS = (
    ".rm .rmvb .divx .xvid .dv .mod .tod .dav .m1v .m2v .h264 .h265 .hevc .264 .ogm .braw .r3d .insv"
)
_OTHER_PICTURES = ".hif .jxl .jp2 .psd .svg .dng .raw .cr2 .cr3 .nef .arw .raf .orf .rw2 .tga"
_OTHER_CAPTIONS = ".sub .smi .sami .ttml .dfxp .itt .scc .stl .cap .rt .mpsub .sup"
_IF_UNCLAIMED = {
    **dict.fromkeys(PICTURE_SUFFIXES, files.PICTURES_UNUSED),
    **dict.fromkeys(CAPTION_SUFFIXES, files.CAPTIONS_UNUSED),
}
_IF_UNREADABLE = {
    **dict.fromkeys((*VIDEO_SUFFIXES, *_OTHER_VIDEOS.split()), files.VIDEO_TYPE_UNSUPPORTED),
    **dict.fromkeys((*PICTURE_SUFFIXES, *_OTHER_PICTURES.split()), files.PICTURE_TYPE_UNSUPPORTED),
    **dict.fromkeys((*CAPTION_SUFFIXES, *_OTHER_CAPTIONS.split()), files.CAPTION_TYPE_UNSUPPORTED),
}
_ADDED_SUFFIXES = (".txt", ".part", ".partial", ".crdownload", ".download", ".tmp")
"""Notepad adds the first, and browsers the others until a download is done."""


def why_unused(path: Path) -> ProblemKind | None:
    """For a file that no clip has taken. None for a clip, and for a file that is no kind of media."""
    suffix = path.suffix.lower()
    if suffix in VIDEO_SUFFIXES:
        return None
    if suffix in _ADDED_SUFFIXES:
        return _IF_UNREADABLE.get(Path(path.stem).suffix.lower())
    return _IF_UNCLAIMED.get(suffix) or _IF_UNREADABLE.get(suffix)


def unused_problems(paths: Iterable[Path]) -> list[Problem]:
    """One warning for each reason. That about videos comes first, since a row shows only one."""
    names: dict[ProblemKind, list[str]] = defaultdict(list, {files.VIDEO_TYPE_UNSUPPORTED: []})
    for path in paths:
        if kind := why_unused(path):
            names[kind].append(path.name)
    return [kind(files=_listed(found)) for kind, found in names.items() if found]


def _listed(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" (+{more})" if more > 0 else "")
