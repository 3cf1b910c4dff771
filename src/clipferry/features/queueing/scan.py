"""Finds the products and clips behind the paths that a user dropped or picked."""

import stat
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from pathlib import Path

from clipferry.domain.clips.clip import Clip
from clipferry.domain.clips.product import NOTHING_SAID, FolderClip, ProductFolder, SkipCode, Skipped
from clipferry.domain.problems import Problem, Refusal, configs, files
from clipferry.intake.config_file import CONFIG_NAMES, find_config, why_no_config
from clipferry.intake.folders import (
    FolderListing,
    is_video,
    list_folder,
    natural_order,
    printable,
    real_path,
    walk,
)
from clipferry.intake.layouts import ClipEntry, Config, SwitchedOff
from clipferry.intake.section import excerpt
from clipferry.media.clips import examine
from clipferry.media.copy_detection import still_changing
from clipferry.media.sidecars import Sidecars, name_key
from clipferry.media.unused_files import unused_problems, why_unused

_MAX_NAMED = 10


def scan(
    paths: Iterable[Path], cancelled: Callable[[], bool] = lambda: False
) -> Iterator[ProductFolder | Skipped]:
    """Yields each folder once, in natural order, as soon as it is read. Bad input raises nothing."""
    roots, picks, bad = _sort_out(paths)
    if picks:
        # A folder that is scanned whole needs no picks, however it is reached.
        covered: set[Path] = set()
        for _ in (listing for root in roots for listing in walk(root, covered)):
            if cancelled():
                return
        picks = {folder: names for folder, names in picks.items() if real_path(folder) not in covered}

    seen: set[Path] = set()
    for path in sorted({*roots, *picks, *bad}, key=natural_order):
        if path in bad:
            yield _skipped(path, SkipCode.BAD_PATH, bad[path])
            continue
        for listing in [list_folder(path)] if path in picks else walk(path, seen):
            if cancelled():
                return
            yield from _read_folder(listing, picks.get(path), cancelled)


def _sort_out(paths: Iterable[Path]) -> tuple[set[Path], dict[Path, set[str]], dict[Path, Problem]]:
    """Returns the folders to search, the names of single videos by their folder, and the useless paths."""
    roots: set[Path] = set()
    picks: dict[Path, set[str]] = defaultdict(set)
    bad: dict[Path, Problem] = {}
    first_ways: dict[Path, Path] = {}
    for given in paths:
        path = given.absolute()
        try:
            is_folder = stat.S_ISDIR(path.stat().st_mode)
        except (FileNotFoundError, NotADirectoryError, ValueError):
            bad[path] = configs.PATH_MISSING(path=str(printable(path)))
            continue
        except OSError:
            bad[path] = configs.PATH_UNREADABLE(path=str(printable(path)))
            continue
        folder = path if is_folder else path.parent
        folder = real_path(folder) if ".." in folder.parts else folder
        if is_folder or path.name.casefold() in CONFIG_NAMES:
            roots.add(folder)
        elif path.name.startswith("."):
            continue
        elif is_video(path):
            picks[first_ways.setdefault(real_path(folder), folder)].add(path.name)
        else:
            bad[path] = configs.PATH_NOT_VIDEO(path=str(printable(path)))
    return roots, picks, bad


def _read_folder(
    listing: FolderListing, picked_names: Set[str] | None, cancelled: Callable[[], bool]
) -> Iterator[ProductFolder | Skipped]:
    folder, videos = listing.folder, listing.videos
    found = _config_of(listing)
    if not isinstance(found, tuple):
        yield from [found] if found else []
        return
    config_path, config = found
    entries, unmatched = _match_entries(config.entries, videos)
    picked = set(videos) if picked_names is None else _files_named(picked_names, videos)
    skipped = [video for video in videos if video in picked and entries[video].skip]
    if skipped and (picked_names is not None or len(skipped) == len(picked)):
        names = ", ".join(printable(video).name for video in skipped[:_MAX_NAMED])
        yield _skipped(folder, SkipCode.DISABLED, configs.CLIPS_SKIPPED(file=config_path.name, clips=names))
    if len(skipped) == len(picked):
        return

    wanted = [video for video in videos if not entries[video].skip]
    changing = still_changing(wanted, cancelled)
    sidecars = Sidecars(_well_named(listing.files))
    clips = []
    for video in wanted:
        if cancelled():
            return
        entry = entries[video]
        language = entry.options.language or config.product.options.language or "th"
        clip = sidecars.attach(_clip(video, changing), entry.thumbnail, language)
        clips.append(FolderClip(clip=clip, options=entry.options, picked=video in picked))
    for video in videos:
        if entries[video].skip:
            # Its picture and captions are skipped with it, as the config says.
            sidecars.attach(Clip(path=video), entries[video].thumbnail, "th")
    unused = unused_problems(printable(path) for path in listing.files if path not in sidecars.claimed)
    strays = (configs.ENTRY_WITHOUT_FILE(file=config_path.name, name=excerpt(name)) for name in unmatched)
    yield ProductFolder(
        path=folder,
        config_path=config_path,
        product=config.product,
        clips=tuple(clips),
        problems=(*config.warnings, *strays, *unused),
    )


def _config_of(listing: FolderListing) -> tuple[Path, Config] | Skipped | None:
    """The config of a product that has videos, else why the folder is skipped, if that is worth telling."""
    folder, videos = listing.folder, listing.videos
    shown = printable(folder)
    if not listing.is_readable:
        return _skipped(folder, SkipCode.BAD_PATH, configs.PATH_UNREADABLE(path=str(shown)))
    try:
        found = find_config(listing.files)
    except SwitchedOff as off:
        return _skipped(folder, SkipCode.DISABLED, off.problem)
    except Refusal as refusal:
        return _skipped(folder, SkipCode.BAD_CONFIG, refusal.problem)
    if found is None:
        problem = why_no_config(shown, _well_named(listing.files)) if videos else None
        return _skipped(folder, SkipCode.NO_CONFIG, problem) if problem else None
    if not videos:
        others = (
            printable(path) for path in listing.files if why_unused(path) is files.VIDEO_TYPE_UNSUPPORTED
        )
        problem, *_ = unused_problems(others) or [configs.NO_VIDEOS(folder=shown.name, file=found[0].name)]
        return _skipped(folder, SkipCode.NO_VIDEOS, problem)
    if shown != folder:
        return _skipped(folder, SkipCode.BAD_PATH, configs.NAME_GARBLED(path=str(shown)))
    return found


def _match_entries(
    stated: Mapping[str, ClipEntry], videos: Sequence[Path]
) -> tuple[dict[Path, ClipEntry], list[str]]:
    """Each video's entry, and the first few entries that name no video. An entry may omit the extension."""
    similar = {name_key(name.removeprefix("./")): name for name in stated}
    entries = dict.fromkeys(videos, ClipEntry(NOTHING_SAID))
    used = set()
    for video in videos if stated else ():
        alike = similar.get(name_key(video.name)) or similar.get(name_key(video.stem))
        if name := video.name if video.name in stated else alike:
            entries[video] = stated[name]
            used.add(name)
    return entries, [name for name in stated if name not in used][:_MAX_NAMED]


def _files_named(names: Set[str], videos: Sequence[Path]) -> set[Path]:
    """On Windows and macOS, a name that opens a file need not be spelt as the folder lists it."""
    respelt = {name_key(name) for name in names - {video.name for video in videos}}
    return {video for video in videos if video.name in names or name_key(video.name) in respelt}


def _clip(video: Path, changing: Set[Path]) -> Clip:
    if (shown := printable(video)) != video:
        return Clip(path=shown, problems=(configs.NAME_GARBLED(path=shown.name),))
    if video in changing:
        return Clip(path=video, problems=(files.CLIP_BEING_COPIED(file=video.name),))
    return examine(video)


def _well_named(paths: Iterable[Path]) -> list[Path]:
    return [path for path in paths if printable(path) == path]


def _skipped(path: Path, code: SkipCode, problem: Problem) -> Skipped:
    return Skipped(path=printable(path), code=code, problem=problem)
