"""Makes a video the clip of one product and of no other, or of none."""

from collections.abc import Callable, Sequence
from pathlib import Path
from threading import Lock

from clipferry.domain.problems import Problem, Refusal, configs
from clipferry.features.products.clip_copies import copy_clip, remove_copy
from clipferry.features.products.clip_owners import ClipOwners
from clipferry.features.products.commands import AssignedClip, ClipsAssigned
from clipferry.features.products.library import read_product
from clipferry.features.products.problems import NOT_A_PRODUCT
from clipferry.features.products.skip_entries import is_skipped, set_skipped
from clipferry.features.queueing.service import QueueingService
from clipferry.intake.folders import FolderListing, is_video, list_folder, printable, real_path


def require_product(folder: Path) -> None:
    """Raises `Refusal` unless it is a product that can take clips."""
    known = read_product(list_folder(folder)) if printable(folder) == folder else None
    if known is None:
        raise Refusal(NOT_A_PRODUCT(folder=str(printable(folder))))
    if known.problem:
        raise Refusal(known.problem)


def products_holding(videos: Sequence[Path]) -> list[FolderListing]:
    """Those that the videos lie in, which Clipferry may not know yet."""
    listings = map(list_folder, dict.fromkeys(video.parent for video in videos))
    return [listing for listing in listings if read_product(listing)]


class Assignment:
    """One bad video never stops the rest."""

    def __init__(
        self, products: Sequence[FolderListing], queueing: QueueingService, writing_config: Lock
    ) -> None:
        self._owners = ClipOwners(products)
        self._queueing = queueing
        self._writing_config = writing_config

    def assign(self, videos: Sequence[Path], folder: Path) -> ClipsAssigned:
        return _each(videos, lambda video: self._assign(video, folder))

    def unassign(self, videos: Sequence[Path]) -> ClipsAssigned:
        return _each(videos, self._unassign)

    def _assign(self, video: Path, folder: Path) -> tuple[AssignedClip, list[Problem]]:
        """The new product has the clip before the old one loses it, so a crash loses nothing."""
        clips = self._owners.clips_like(video, exactly=True)
        others = [clip for clip in clips if real_path(clip.parent) != real_path(folder)]
        copy, was_there = copy_clip(video, folder)
        was_a_clip = was_there and not is_skipped(copy)
        with self._writing_config:
            set_skipped(copy, skip=False)
        try:
            followed = self._queueing.change_product(copy)
        except Refusal:
            if not was_a_clip:
                self._take_out(copy)
            raise
        self._owners.add(copy)
        for clip in others:
            self._take_out(clip, kept_at=copy)
        is_same = was_a_clip and not others and not followed.task_ids
        outcome = "unchanged" if is_same else "moved" if others else "assigned"
        done = AssignedClip(file=video, outcome=outcome, clip=copy, left=others, tasks=followed.task_ids)
        return done, followed.problems

    def _unassign(self, video: Path) -> tuple[AssignedClip, list[Problem]]:
        clips = list(self._owners.clips_like(video, exactly=True))
        followed = self._queueing.withdraw(clips or [video])
        for clip in clips:
            self._take_out(clip)
        outcome = "unassigned" if clips or followed.task_ids else "unchanged"
        done = AssignedClip(file=video, outcome=outcome, clip=None, left=clips, tasks=followed.task_ids)
        return done, followed.problems

    def _take_out(self, clip: Path, kept_at: Path | None = None) -> None:
        """A file of the seller's own, or the last copy of one, stays where it is."""
        if not remove_copy(clip, kept_at=kept_at):
            with self._writing_config:
                set_skipped(clip, skip=True)


def _each(
    videos: Sequence[Path], change: Callable[[Path], tuple[AssignedClip, list[Problem]]]
) -> ClipsAssigned:
    clips, problems = [], []
    for video in dict.fromkeys(videos):
        try:
            _require_video(video)
            done, said = change(video)
        except Refusal as refusal:
            problems.append(refusal.problem)
        else:
            clips.append(done)
            problems += said
    return ClipsAssigned(clips=clips, problems=problems)


def _require_video(path: Path) -> None:
    if (shown := printable(path)) != path:
        raise Refusal(configs.NAME_GARBLED(path=str(shown)))
    try:
        is_there, is_file = path.exists(), path.is_file()
    except OSError as error:
        raise Refusal(configs.PATH_UNREADABLE(path=str(path))) from error
    if not is_there:
        raise Refusal(configs.PATH_MISSING(path=str(path)))
    if not (is_file and is_video(path)):
        raise Refusal(configs.PATH_NOT_VIDEO(path=str(path)))
