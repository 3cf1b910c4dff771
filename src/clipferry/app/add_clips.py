"""Queues what is at some paths, for the command line and the HTTP API alike."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from clipferry.domain.clips.product import Options, ProductFolder, Skipped
from clipferry.domain.planning.planned import Choices, PlannedClip
from clipferry.domain.problems import Problem
from clipferry.features.queueing.commands import ClipsQueued, StartUpload
from clipferry.features.queueing.service import QueueingService
from clipferry.features.watching.service import WatchingService
from clipferry.i18n import json_output
from clipferry.i18n.translator import Translator

if TYPE_CHECKING:
    from clipferry.app.application import Application

Do = Callable[[StartUpload], ClipsQueued]


class Scanned(NamedTuple):
    folders: list[ProductFolder]
    skipped: list[Skipped]
    choices: Choices


@dataclass(frozen=True)
class Import:
    clips: list[PlannedClip]
    skipped: list[Skipped]
    queued: list[str] = field(default_factory=list)
    """The ids of the new tasks."""
    privacy_changed: list[PlannedClip] = field(default_factory=list)
    advice: Problem | None = None
    """About the import as a whole."""

    @property
    def is_faulty(self) -> bool:
        return any(clip.is_refused for clip in self.clips) or any(skip.is_fault for skip in self.skipped)

    def as_json(self, words: Translator) -> json_output.Json:
        return {
            "clips": [json_output.clip(clip, words) for clip in self.clips],
            "skipped": [json_output.skipped(skip, words) for skip in self.skipped],
        }


def partition_scan(
    read: Iterable[ProductFolder | Skipped],
    options: Options,
    *,
    again: bool,
    also_channels: Iterable[str] = (),
    mix_products: bool = False,
) -> Scanned:
    found = list(read)
    folders = [folder for folder in found if isinstance(folder, ProductFolder)]
    every_clip = (entry.clip.path for folder in folders for entry in folder.clips)
    # Whoever says `--privacy private` must not see a clip go public because it was queued before.
    choices = Choices(
        for_all=options,
        also_channels=tuple(also_channels),
        mix_products=mix_products,
        upload_again=frozenset(every_clip if again else ()),
        queued_privacy=options.privacy,
        holds_same_footage=True,
    )
    return Scanned(folders, [skip for skip in found if isinstance(skip, Skipped)], choices)


def add(app: "Application", scanned: Scanned, do: Do) -> Import:
    planned, advice = app.service(WatchingService).first_use.with_warnings(
        scanned.folders, app.service(QueueingService).preview(scanned.folders, scanned.choices)
    )
    result = do(StartUpload(videos=tuple(clip for clip in planned if not clip.is_refused)))
    late = result.refusals()
    return Import(
        [clip.with_problem(late.get(clip.destination)) for clip in planned],
        scanned.skipped,
        result.queued,
        [clip for clip in planned if clip.new_privacy and clip.destination not in late],
        advice,
    )
