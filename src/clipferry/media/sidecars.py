"""The thumbnail and captions that lie beside a clip."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PureWindowsPath

from clipferry.domain.clips.clip import VIDEO_SUFFIXES, Caption, Clip
from clipferry.domain.problems import Problem, Refusal, files
from clipferry.domain.text.languages import language_code
from clipferry.media.captions import CAPTION_SUFFIXES, caption_problem, is_converted
from clipferry.media.pictures import PICTURE_SUFFIXES, check_picture

_SUFFIXES = PICTURE_SUFFIXES + CAPTION_SUFFIXES
_LANGUAGE_NAMES = {"tha": "th", "thai": "th", "ไทย": "th", "eng": "en", "english": "en"}


def name_key(name: str) -> str:
    """The same for names that look the same: macOS decomposes letters, and Windows ignores their case."""
    return unicodedata.normalize("NFKC", name).casefold().strip()


class Sidecars:
    """The files of one folder, indexed once for all of its clips."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self._by_name = {name_key(path.name): path for path in paths}
        self.claimed: set[Path] = set()
        """The files that `attach` has used, or named in a problem."""
        self._has_none = not any(name.endswith(_SUFFIXES) for name in self._by_name)
        self._captions: dict[str, list[tuple[str, Path]]] = defaultdict(list)
        if not self._has_none:
            self._index_captions()

    def attach(self, clip: Clip, thumbnail_name: str | None, language: str) -> Clip:
        """`language` is the clip's own, which a caption file with none in its name is taken to have."""
        if self._has_none and not thumbnail_name:
            return clip
        problems = list(clip.problems)
        thumbnail = self._thumbnail(clip.path, thumbnail_name, problems)
        captions = self._caption_tracks(clip.path, language, problems)
        if not (thumbnail or captions or problems):
            return clip
        found = {"thumbnail": thumbnail, "captions": captions, "problems": tuple(problems)}
        return clip.model_copy(update=found)

    def _index_captions(self) -> None:
        videos = {name_key(p.stem) for p in self._by_name.values() if p.suffix.lower() in VIDEO_SUFFIXES}
        for path in self._by_name.values():
            if path.suffix.lower() in CAPTION_SUFFIXES:
                stem = name_key(path.stem)
                owner, _, tag = (stem, "", "") if stem in videos else stem.rpartition(".")
                self._captions[owner].append((tag, path))

    def _thumbnail(self, video: Path, stated: str | None, problems: list[Problem]) -> Path | None:
        if stated:
            relative = PureWindowsPath(stated)
            # A config file may come from anyone, and must not publish pictures from elsewhere on the disk.
            if relative.anchor or ".." in relative.parts:
                problems.append(files.PICTURE_MISSING(file=stated))
                return None
            listed = self._by_name.get(name_key(str(relative)))
            candidates = [listed or video.parent.joinpath(*relative.parts)]
        else:
            names = (name_key(video.stem + suffix) for suffix in PICTURE_SUFFIXES)
            candidates = [self._by_name[name] for name in names if name in self._by_name]
        for path in candidates:
            self.claimed.add(path)
            try:
                check_picture(path)
            except Refusal as refusal:
                problems.append(refusal.problem)
            else:
                return path
        return None

    def _caption_tracks(self, video: Path, own_language: str, problems: list[Problem]) -> tuple[Caption, ...]:
        tracks: dict[str, Caption] = {}
        for tag, path in sorted(self._captions.get(name_key(video.stem), ()), key=_precedence):
            self.claimed.add(path)
            language = language_code(_LANGUAGE_NAMES.get(tag, tag)) if tag else own_language
            if language is None:
                example = f"{video.stem}.th{path.suffix}"
                problems.append(files.CAPTION_LANGUAGE_UNKNOWN(file=path.name, example=example))
            elif language in tracks:
                taken_by = tracks[language].path.name
                problems.append(files.CAPTION_LANGUAGE_TAKEN(file=path.name, other=taken_by))
            elif problem := caption_problem(path):
                problems.append(problem)
            else:
                tracks[language] = Caption(path=path, language=language if tag else None)
        return tuple(tracks.values())


def _precedence(captions: tuple[str, Path]) -> tuple[bool, bool, Path]:
    """A file that is sent as it is goes first, and then one that names its language."""
    tag, path = captions
    return is_converted(path.suffix), not tag, path
