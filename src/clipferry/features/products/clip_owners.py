"""Which product a video belongs to: the one that it lies in, or that has a copy of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from clipferry.domain.problems import Problem, files
from clipferry.features.products.clip_copies import is_same_content, original_of
from clipferry.features.products.library import read_product
from clipferry.features.products.model import ClipToSort
from clipferry.features.products.skip_entries import is_skipped
from clipferry.intake.folders import FolderListing, is_video, printable, real_path, walk
from clipferry.media.filming import read_filming
from clipferry.media.fingerprint import fingerprint

MAX_FOLDERS = 2000


def videos_to_sort(paths: Sequence[Path]) -> list[Path]:
    """The videos that are named, and those in and below the named folders that lie in no product."""
    found, seen = [], set[Path]()
    for path in paths:
        if path.is_dir():
            listings = islice(walk(path, seen), MAX_FOLDERS)
            found += [v for each in listings if each.videos and not read_product(each) for v in each.videos]
        elif is_video(path) and path.is_file():
            found.append(path)
    return [video for video in dict.fromkeys(found) if printable(video) == video]


class ClipOwners:
    """The videos of some products, by size, so that only files of the same size are opened."""

    def __init__(self, products: Iterable[FolderListing]) -> None:
        self._by_size: dict[int, list[Path]] = defaultdict(list)
        for listing in {real_path(each.folder): each for each in reversed(list(products))}.values():
            for video in listing.videos:
                self.add(video)

    def add(self, video: Path) -> None:
        with suppress(OSError):
            if video not in (alike := self._by_size[video.stat().st_size]):
                alike.append(video)

    def clips_like(self, video: Path, *, exactly: bool = False) -> Iterator[Path]:
        """The products' clips that have its content. Unless `exactly`, equal samples and times will do."""
        with suppress(OSError):
            status = video.stat()
            alike = self._by_size.get(status.st_size, ()) if video.is_file() else ()
            sampled = fingerprint(video) if alike else ""
            for clip in alike:
                with suppress(OSError):
                    if not clip.is_file() or fingerprint(clip) != sampled:
                        continue
                    has_its_time = not exactly and clip.stat().st_mtime_ns == status.st_mtime_ns
                    if (has_its_time or is_same_content(clip, video)) and not is_skipped(clip):
                        yield clip


def read_clips_to_sort(
    videos: Iterable[Path], owners: ClipOwners, counted: Callable[[int], object]
) -> tuple[list[ClipToSort], list[Problem]]:
    """A copy is shown as its original, where that is still there. `counted` hears of each, and may raise."""
    clips: dict[Path, ClipToSort] = {}
    problems = []
    for given in videos:
        original = original_of(given)
        video = original if original and is_same_content(original, given) else given
        try:
            filmed = read_filming(video)
        except OSError:
            problems.append(files.CLIP_UNREADABLE(file=video.name))
        else:
            clip = next(owners.clips_like(video), None)
            clips[video] = ClipToSort(filmed, clip, is_only_copy=original not in (None, video))
        counted(len(clips))
    return list(clips.values()), problems
