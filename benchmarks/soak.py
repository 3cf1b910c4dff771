"""Days of unattended uploading, with faults and kills, in minutes: python -m benchmarks.soak

This process is YouTube, the clock and the person. The engine is a child, which is first killed again and
again, and then left to run so that a leak would show.
"""

import argparse
import sys
import time
from datetime import UTC, datetime
from random import Random
from statistics import median

from PIL import Image

from benchmarks.bench import Report, signed_in_world
from benchmarks.shared_clock import SharedClock
from benchmarks.soak_driver import Soak
from clipferry.domain.planning.planned import PlannedClip
from clipferry.domain.queue.quota import next_reset, quota_day
from clipferry.domain.queue.tasks import Status
from clipferry.features.queueing.commands import StartUpload
from tests.support.videos import make_clip
from tests.support.world import KIB, MIB, World

RESUME_SECONDS = 5
MEMORY_GROWTH = 0.05
FILES_GROWTH = 5

_CLIPS_A_PRODUCT = 10
_CAPTIONS = "1\n00:00:00,000 --> 00:00:01,000\nสวัสดี\n"


def queue_clips(world: World, count: int, chance: Random) -> list[PlannedClip]:
    """Of every 20 products, 4 have a playlist, 2 a comment, 1 captions, 1 thumbnails and 1 only one title."""
    for number, first in enumerate(range(0, count, _CLIPS_A_PRODUCT)):
        youtube = {"privacy": "public"}
        if number % 5 == 0:
            youtube["playlist"] = f"ของใช้ {number % 3}"
        if number % 10 == 1:
            youtube["first_comment"] = "สั่งซื้อได้ที่ลิงก์"
        if number % 20 == 4:
            youtube["title"] = youtube["description"] = f"เหมือนกันทุกคลิป {number}"
        folder = world.product(f"สินค้า {number}", clips=0, youtube=youtube)
        for index in range(first, min(count, first + _CLIPS_A_PRODUCT)):
            clip = make_clip(folder / f"{index}.mp4", size=chance.randrange(64 * KIB, 640 * KIB), seed=index)
            if number % 20 == 2:
                clip.with_suffix(".th.srt").write_text(_CAPTIONS, encoding="utf-8")
            if number % 20 == 3:
                Image.new("RGB", (640, 360), "teal").save(clip.with_suffix(".jpg"))
    planned = world.preview(world.folder / "products")
    world.do(StartUpload(videos=planned))
    return planned


def judge_footprint(report: Report, footprints: dict[int, tuple[int, int]]) -> None:
    """Compares the stretch's last quarter with its second. In the first, imports and caches are filling."""
    samples = list(footprints.values())
    if not (quarter := len(samples) // 4):
        report.judge("clips in the last process", len(samples), "enough to show a leak", False)
        return
    report.note("clips in the last process", max(footprints) - min(footprints))
    quarters = [samples[index * quarter : (index + 1) * quarter] for index in range(4)]
    memory = [median(size for size, _ in part) / MIB for part in quarters]
    files = [median(count for _, count in part) for part in quarters]
    report.judge(
        "its memory, by quarter (MiB)",
        ", ".join(f"{size:.1f}" for size in memory),
        f"grows by {MEMORY_GROWTH:.0%} at most",
        memory[3] <= memory[1] * (1 + MEMORY_GROWTH),
    )
    report.judge(
        "its open files, by quarter",
        ", ".join(f"{count:.0f}" for count in files),
        f"grow by {FILES_GROWTH} at most",
        files[3] <= files[1] + FILES_GROWTH,
    )


def judge(report: Report, soak: Soak, planned: list[PlannedClip], kills: int) -> None:
    report.judge("SIGKILLs", soak.kills, f"at least {kills}", soak.kills >= kills)
    counts = soak.audit.shortfall(planned) | soak.audit.harm()
    for name, count in (counts | {"ledger under the server's count": soak.short_ledgers}).items():
        report.judge(name, count, "0", count == 0)
    there, again = soak.verdicts["it_is_there"], soak.verdicts["send_again"]
    report.note("settled by a person", f"{there + again}: {there} were there, {again} were sent again")
    if waits := soak.resume_seconds:
        report.judge(
            "restart to work (s)",
            f"median {median(waits):.2f}, worst {max(waits):.2f}",
            f"within {RESUME_SECONDS}",
            max(waits) <= RESUME_SECONDS,
        )
        cpu = soak.resume_cpu_seconds
        report.note("of that, on the processor (s)", f"median {median(cpu):.2f}, worst {max(cpu):.2f}")
    judge_footprint(report, soak.footprints)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__.splitlines()[0])
    parser.add_argument("--clips", type=int, default=1000)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--faults", type=float, default=0.25, help="the share of requests that go wrong")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=30, help="gives up after so long")
    options = parser.parse_args()

    report, chance, began = Report(), Random(options.seed), time.monotonic()
    with signed_in_world(SharedClock) as world:
        world.clock.skip_to(next_reset(datetime.now(UTC)))
        first_day = quota_day(world.clock())
        planned = queue_clips(world, options.clips, chance)
        world.server.faults.randomly(options.faults, options.seed)
        soak = Soak(world, chance, options.minutes)
        soak.run(options.clips, options.kills)

        minutes, requests = (time.monotonic() - began) / 60, soak.calls.total()
        last_upload = max((v.resource["snippet"]["publishedAt"] for v in world.server.videos), default=None)
        last_day = quota_day(datetime.fromisoformat(last_upload)) if last_upload else first_day
        report.judge("clips", len(planned), str(options.clips), len(planned) == options.clips)
        report.judge("real minutes", f"{minutes:.1f}", f"under {options.minutes:g}", not soak.is_out_of_time)
        report.note("quota days to the last upload", (last_day - first_day).days + 1)
        report.note("requests", f"{requests}, of which {world.server.faults.fired} were faulted")
        report.note(
            "openings", f"{soak.calls['videos.insert']}, giving {world.server.sessions_opened} sessions"
        )
        judge(report, soak, planned, options.kills)
        for task in world.tasks:
            for problem in task.problems:
                report.note(f"left on {task.file.name}", f"{problem.code} {problem.values}")
            if task.status is Status.FAILED:
                story = world.app.queries.activity(task.id)
                report.note("its story", " ".join(e.problem.code if e.problem else e.event for e in story))
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
