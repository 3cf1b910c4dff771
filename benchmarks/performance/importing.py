"""Reading, queueing and scheduling many clips."""

import json
import os
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from datetime import time as time_of_day
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.bench import CLIPFERRY, Report, signed_in_world
from clipferry.domain.planning.planned import Choices
from clipferry.domain.scheduling.schedule import Schedule
from clipferry.features.queueing.commands import StartUpload
from clipferry.features.queueing.scan import scan
from clipferry.features.queueing.service import QueueingService
from tests.support.videos import make_product, run_ffmpeg, settle

CLIPS, CLIPS_IN_A_FOLDER, PROBED = 1000, 5, 100
MOST_VISIBLE_ROWS = 15
"""Upload's table at 1280x720, with the last row cut."""

Figures = dict[str, list[float]]


def thousand_clips(report: Report, rounds: int) -> None:
    """Each figure is a new process's, with the files in the system's cache, for ffprobe too."""
    if not (ffprobe := shutil.which("ffprobe")):
        return report.judge("import 1,000 clips", "not measured", "ffprobe is on the PATH", False)
    figures: Figures = defaultdict(list)
    with TemporaryDirectory(prefix="clipferry-benchmark-") as scratch:
        products = Path(scratch, "products")
        clips = _full_hd_products(products)
        for _ in range(rounds):
            with _timed(figures, "ffprobe"):
                for clip in clips[:: CLIPS // PROBED]:
                    _run(ffprobe, "-v", "error", "-show_format", "-show_streams", "-of", "json", clip)
            _import_each_way(products, figures)
    took = {name: median(each) for name, each in figures.items()}
    loop = took["ffprobe"] * CLIPS / PROBED
    report.note(f"ffprobe loop, scaled from {PROBED} of the clips", f"{loop:.3g} s")
    for way in ("window", "check", "add"):
        report.faster(f"import 1,000 clips, {way}, against ffprobe", took[way], loop, 15)
    report.under("first rows", took["first rows"], 0.5, "s")
    report.note("cancelled, until reading has stopped", f"{took['cancel']:.3g} s")
    pictures = max(figures["pictures"])
    report.judge("pictures made", pictures, "visible rows only", 0 < pictures <= MOST_VISIBLE_ROWS)
    return None


def ten_times_as_many(report: Report, rounds: int) -> None:
    """In this process, and with clips of a few KiB, so that no start-up or disk hides a growing cost."""
    few: Figures = defaultdict(list)
    many: Figures = defaultdict(list)
    with TemporaryDirectory(prefix="clipferry-benchmark-") as scratch:
        names = [f"{number}.mp4" for number in range(CLIPS_IN_A_FOLDER)]
        folders = [
            make_product(Path(scratch, str(number)), f"สินค้า {number}", names)
            for number in range(10 * CLIPS // CLIPS_IN_A_FOLDER)
        ]
        _queue_and_schedule(folders[:10], defaultdict(list))
        for _ in range(rounds):
            _queue_and_schedule(folders[: len(folders) // 10], few)
            _queue_and_schedule(folders, many)
    for work in few:
        report.at_most(f"10,000 clips to 1,000: {work}", median(many[work]), median(few[work]), 12)


def _import_each_way(products: Path, figures: Figures) -> None:
    with signed_in_world() as world:
        world.close_app()
        home = world.home.base
        figures["cancel"].append(_window(home, products, "cancel")["cancel"])
        seen = _window(home, products)
        assert seen["clips"] == CLIPS
        figures["window"].append(seen["all_rows"])
        figures["first rows"].append(seen["first_rows"])
        figures["pictures"].append(seen["pictures"])
        for command in ("check", "add"):
            with _timed(figures, command):
                _run(CLIPFERRY, command, products, CLIPFERRY_HOME=home)


def _queue_and_schedule(paths: list[Path], figures: Figures) -> None:
    start = datetime.now(UTC) + timedelta(days=1)
    by_rule = Choices(schedule=Schedule(start=start, per_day=10, random_minutes=5, min_gap_minutes=30))
    slots = dict.fromkeys(range(7), (time_of_day(12), time_of_day(19)))
    with signed_in_world() as world:
        app = world.app
        with _timed(figures, "import"):
            folders = list(scan(paths))
            app.service(QueueingService).preview(folders, Choices())
        with _timed(figures, "scheduling by slots"):
            app.service(QueueingService).preview(
                folders, Choices(schedule=Schedule(start=start, slots=slots))
            )
        with _timed(figures, "scheduling by a rule"):
            planned = app.service(QueueingService).preview(folders, by_rule)
        with _timed(figures, "queueing"):
            queued = app.send(StartUpload(videos=tuple(planned))).result().queued
        assert len(queued) == len(paths) * CLIPS_IN_A_FOLDER
        del planned
        others = [_with_other_content(folder) for folder in folders]
        with _timed(figures, "scheduling around as many"):
            planned = app.service(QueueingService).preview(others, by_rule)
        assert all(clip.will_upload and clip.metadata.publish_at for clip in planned)


def _with_other_content(folder):
    def other(clip):
        return clip.model_copy(update={"fingerprint": clip.fingerprint[::-1]})

    clips = tuple(entry.model_copy(update={"clip": other(entry.clip)}) for entry in folder.clips)
    return folder.model_copy(update={"clips": clips})


def _full_hd_products(root: Path) -> list[Path]:
    """One encoding of 1.3 MB. Each copy has its own number in the stream, where x264 signs its name."""
    root.mkdir()
    source, clips = root / ".source.mp4", []
    run_ffmpeg(
        *("-f", "lavfi", "-i", "testsrc2=size=1920x1080:rate=30:duration=2", "-f", "lavfi", "-i", "sine=d=2"),
        *(
            "-c:v",
            "libx264",
            "-preset",
            "superfast",
            "-b:v",
            "5M",
            "-pix_fmt",
            "yuv420p",
            "-c:a",
            "aac",
            source,
        ),
    )
    video = source.read_bytes()
    for product in range(CLIPS // CLIPS_IN_A_FOLDER):
        folder = make_product(root / str(product), f"สินค้า {product}", clips=())
        for number in range(CLIPS_IN_A_FOLDER):
            clips.append(clip := folder / f"{number}.mp4")
            clip.write_bytes(video.replace(b"x264 - core", b"%011d" % len(clips), 1))
            settle(clip)
    return clips


def _window(*arguments: object) -> dict[str, float]:
    module = "benchmarks.performance.import_window"
    return json.loads(_run(sys.executable, "-m", module, *arguments, QT_QPA_PLATFORM="offscreen"))


def _run(*command: object, **variables: object) -> bytes:
    environment = os.environ | {name: str(value) for name, value in variables.items()}
    return subprocess.run(list(map(str, command)), env=environment, check=True, stdout=subprocess.PIPE).stdout


@contextmanager
def _timed(figures: Figures, name: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    figures[name].append(time.perf_counter() - began)
