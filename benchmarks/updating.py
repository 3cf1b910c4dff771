"""Shows an update, and the restart after a crash, with two real builds and a feed on loopback.

    python -m benchmarks.updating DIR

The builds replace `dist/`, take some minutes, and are kept in DIR for the next run. For Linux and macOS.
"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tarfile
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil

from benchmarks.bench import Report, signed_in_world
from clipferry.features.updates.version_store import PROGRAM
from packager.feed import CHECKOUT
from tests.support.feeds import Publisher
from tests.support.world import MIB, World, wait_until

OLD, NEW = "1.0.0", "1.1.0"


class Installed:
    """The old build, as its user runs it."""

    def __init__(self, archive: Path, world: World) -> None:
        with tarfile.open(archive) as packed:
            packed.extractall(world.folder / "installed", filter="data")
        self.program = next(path for path in (world.folder / "installed").rglob(PROGRAM) if path.is_file())
        self.env = os.environ | {"CLIPFERRY_HOME": str(world.home.base), "QT_QPA_PLATFORM": "offscreen"}

    def say(self, *arguments: str) -> str:
        return subprocess.run([self.program, *arguments], env=self.env, capture_output=True, text=True).stdout

    @property
    def version(self) -> str:
        return self.say("--version").split()[-1]

    def update(self) -> str:
        answer = json.loads(self.say("update", "install", "--json"))
        outcome = answer["error"]["code"] if "error" in answer else f"installed={answer['installed']}"
        return f"{outcome} {self.version}"


def build(publisher: Publisher, version: str) -> None:
    if not (archive := publisher.archive(version)).exists():
        feed = ["--update-feed", publisher.url, "--update-root", publisher.root]
        command = [sys.executable, "-m", "packager", "--no-installer", "--version", version, *feed]
        subprocess.run(command, cwd=CHECKOUT, check=True)
        shutil.move(CHECKOUT / "dist" / archive.name, archive)


def update(report: Report, publisher: Publisher, app: Installed) -> None:
    def expect(name: str, seen: object, wanted: object) -> None:
        report.judge(name, seen, str(wanted), seen == wanted)

    kept = [app.say("tasks", "--json"), app.say("account", "list", "--json")]
    publisher.publish_stand_in("0.9.0")
    expect("an older version", app.update(), f"installed=False {OLD}")
    old_feed = (publisher.site / "timestamp.json").read_bytes()
    publisher.publish_stand_in("1.0.1", "#!/bin/sh\nexit 1\n")
    expect("a version that does not start", app.update(), f"update_did_not_start {OLD}")

    served = publisher.publish(NEW)
    with served.open("r+b") as file:
        file.seek(MIB)
        file.write(b"tampered")
    expect("a tampered package", app.update(), f"update_not_genuine {OLD}")
    shutil.copyfile(publisher.archive(OLD), served)
    report.judge("the old package under the new name", seen := app.update(), "refused", seen.endswith(OLD))
    new_feed = (publisher.site / "timestamp.json").read_bytes()
    (publisher.site / "timestamp.json").write_bytes(old_feed)
    expect("an older feed", app.update(), f"update_not_genuine {OLD}")
    (publisher.site / "timestamp.json").write_bytes(new_feed)

    publisher.publish(NEW)
    publisher.cuts_after = 40 * MIB
    expect("a cut-off package", app.update(), f"update_cut_off {OLD}")
    publisher.cuts_after = None
    expect("the real package", app.update(), f"installed=True {NEW}")
    expect("the download went on from", publisher.requests[-1][1].get("Range"), f"bytes={40 * MIB}-")
    now = [app.say("tasks", "--json"), app.say("account", "list", "--json")]
    expect("the queue and the channel are the same", now == kept, True)


def crash(report: Report, world: World, command: list[str], env: dict[str, str]) -> None:
    """Kills the window twice while it uploads, and then quits it."""
    first = subprocess.Popen(command, env=env | {"CLIPFERRY_NO_RESTART": "0"}, start_new_session=True)
    window = psutil.Process(first.pid)
    try:
        watchdog = wait_until(lambda: _watchdog_of(window), 90)
        for fault in (signal.SIGKILL, signal.SIGSEGV):
            _wait_for_more_bytes(world)
            window.send_signal(fault)
            killed_at, dead = time.monotonic(), window
            window = wait_until(lambda dead=dead: [p for p in watchdog.children() if p != dead])[0]
            _wait_for_more_bytes(world)
            report.under(f"uploading again after {fault.name}", time.monotonic() - killed_at, 60, "s")
        report.note("the watchdog's own memory", f"{watchdog.memory_full_info().uss / 1e6:.0f} MB")
        world.open()
        world.set({"upload.limit_mbps": 0})
        wait_until(lambda: set(world.statuses) == {"completed"}, 120)
        world.assert_each_arrived_once()
        report.note("each clip arrived once", len(world.tasks))
        window.terminate()
        wait_until(lambda: not watchdog.is_running() or watchdog.status() == psutil.STATUS_ZOMBIE)
        report.note("after SIGTERM", "the window and the watchdog have ended")
    finally:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(first.pid, signal.SIGKILL)
        first.wait()


def _watchdog_of(window: psutil.Process) -> psutil.Process | None:
    with suppress(psutil.NoSuchProcess):
        return next((child for child in window.children() if "watchdog" in " ".join(child.cmdline())), None)
    return None


def _wait_for_more_bytes(world: World) -> None:
    before = world.server.bytes_received
    wait_until(lambda: world.server.bytes_received > before + MIB, 90)


def main(folder: Path) -> int:
    report, port = Report(), folder / "port"
    shutil.rmtree(folder / "site", ignore_errors=True)
    with closing(Publisher(folder, int(port.read_text()) if port.exists() else 0)) as publisher:
        # The builds know the feed by its port.
        port.write_text(str(publisher.port))
        for version in (OLD, NEW):
            build(publisher, version)
        with signed_in_world() as world:
            world.set({"upload.limit_mbps": 8})
            world.queue(clips=2, size=20 * MIB)
            world.close_app()
            app = Installed(publisher.archive(OLD), world)
            update(report, publisher, app)
            crash(report, world, [str(app.program.with_stem("clipferry-window"))], app.env)
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]).absolute()) if len(sys.argv) == 2 else __doc__)
