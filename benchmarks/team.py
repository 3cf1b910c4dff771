"""Four computers share one queue while they and the database die: python -m benchmarks.team

This process is YouTube, the team's owner and the one who pulls plugs. Each engine is `clipferry run --wait`,
with a data folder, a manager's login and a sign-in of its own.
"""

import argparse
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import ExitStack, closing
from random import Random

from benchmarks.bench import Report, signed_in_world
from benchmarks.soak import queue_clips
from clipferry.domain.queue.tasks import Status
from clipferry.features.queueing.commands import Cancel, Pause, Resume
from tests.support.audit import Audit
from tests.support.fleet import Engine, found_team, new_member
from tests.support.postgres import Postgres
from tests.support.world import MIB, World

MACHINES = 4
SPEED_UP = 3.5

_LEASE_SECONDS = 5
_PLENTY = 10**6
_SETTINGS = {
    "team.lease_seconds": _LEASE_SECONDS,
    "quota.uploads_per_day": _PLENTY,
    "quota.units_per_day": _PLENTY,
    "retry.base_seconds": 0.5,
}
_CAPPED_CLIP = MIB
_SHARE_UNDER_KILLS = 0.9
_TIME_TO_REST = 4
_NEAR = 20
_TICK_SECONDS = 0.1


class Team:
    def __init__(self, stack: ExitStack, minutes: float) -> None:
        self.owner: World = stack.enter_context(signed_in_world())
        self.owner.server.rules.uploads_per_day = self.owner.server.rules.units_per_day = _PLENTY
        self.server = stack.enter_context(Postgres(durable=True))
        self._url = self.server.empty_database()
        self._deadline = time.monotonic() + minutes * 60
        found_team(self.owner, self._url)
        self.owner.set(_SETTINGS)
        self.members = [
            stack.enter_context(closing(new_member(self.owner, f"machine {number}", settings=_SETTINGS)))
            for number in range(MACHINES)
        ]
        self.engines = [Engine(member) for member in self.members]
        for member, engine in zip(self.members, self.engines, strict=True):
            member.close_app()
            stack.callback(engine.kill)

    def cap(self, mbps: float) -> None:
        for member in self.members:
            member.open()
            member.set({"upload.limit_mbps": mbps})
            member.close_app()

    def ask(self, statement: str) -> list[int]:
        return [row[0] for row in self.server.administer(statement, self._url.rpartition("/")[2])]

    def done(self) -> int:
        return self.owner.app.queries.task_count(statuses=[Status.COMPLETED])

    def await_done(self, clips: float) -> None:
        # Counting costs the server too, so it is done seldom while the goal is far.
        while (left := clips - self.done()) > 0:
            for _ in range(1 if left < _NEAR else 5):
                self.tick()

    def await_running(self, machines: int) -> None:
        running = "SELECT count(*) FROM machines WHERE running_until > now() AT TIME ZONE 'UTC'"
        while self.ask(running) != [machines]:
            self.tick()

    def tick(self) -> None:
        time.sleep(_TICK_SECONDS)
        for engine in self.engines:
            if engine.process and engine.process.poll() is not None:
                raise SystemExit(f"An engine ended by itself:\n{engine.log.read_text('utf-8')[-2000:]}")
        if time.monotonic() > self._deadline:
            raise SystemExit(f"Out of time, with {self.done()} clips done.")


def seconds_to_send(team: Team, engines: Sequence[Engine], clips: int) -> float:
    """From when they are queued, with the engines waiting, until the last is recorded."""
    for engine in engines:
        if not engine.process:
            engine.start()
    team.await_running(len(engines))
    goal = team.done() + clips
    team.owner.add(team.owner.product(f"ชุด {len(engines)}", clips, _CAPPED_CLIP))
    began = time.monotonic()
    team.await_done(goal)
    return time.monotonic() - began


def scaling(report: Report, team: Team, clips_each: int, mbps: float) -> None:
    team.cap(mbps)
    rates = []
    for count in (1, MACHINES):
        clips = clips_each * count
        rates.append(clips * _CAPPED_CLIP * 8 / 1e6 / seconds_to_send(team, team.engines[:count], clips))
        report.note(f"{count} capped at {mbps:g} Mbit/s each", f"{rates[-1]:.2f} Mbit/s over {clips} clips")
    gain = rates[1] / rates[0]
    report.judge("throughput, against one", f"{gain:.2f} ×", f"at least {SPEED_UP} ×", gain >= SPEED_UP)


def news(report: Report, team: Team) -> None:
    """From the start of a command on one machine to its announcement on another, which was at rest."""
    watcher, heard, delays = team.members[0], threading.Event(), []
    team.owner.queue("ข่าว")
    watcher.open()
    watcher.app.bus.subscribe("state.queue.update", lambda _: heard.set())
    for round_number, command in enumerate((Pause, Resume) * 2 + (Cancel,)):
        time.sleep(_TIME_TO_REST + round_number * 0.15)
        heard.clear()
        began = time.monotonic()
        team.owner.do(command(scope="all"))
        heard.wait(10)
        delays.append(time.monotonic() - began)
    watcher.close_app()
    report.under("a change shows on another machine, at worst", max(delays), 1, "s")


def survival(report: Report, team: Team, options: argparse.Namespace) -> None:
    chance, audit = Random(options.seed), Audit(team.owner)
    planned = queue_clips(team.owner, options.clips, chance)
    victims = [None] * options.crashes + chance.choices(team.engines, k=options.kills)
    chance.shuffle(victims)
    began = time.monotonic()
    for engine in team.engines:
        engine.start()
    down = None
    for number, victim in enumerate(victims, 1):
        team.await_done(options.clips * _SHARE_UNDER_KILLS * number / len(victims))
        print(f"{team.done()} clips, {time.monotonic() - began:.0f} s", file=sys.stderr, flush=True)
        time.sleep(chance.uniform(0, _TICK_SECONDS))
        # A victim stays down until the next one's turn, so that others must go on with its clips.
        if down:
            down.start()
        if down := victim:
            down.kill()
        else:
            team.server.kill()
            time.sleep(chance.uniform(0, 2))
            team.server.start()
    while team.owner.app.queries.outlook().is_waiting:
        for _ in range(5):
            team.tick()

    report.judge("clips", len(planned), str(options.clips), len(planned) == options.clips)
    report.note("SIGKILLs", f"{options.kills} of an engine, {options.crashes} of the database")
    report.note("seconds", f"{time.monotonic() - began:.0f}")
    shares = team.ask("SELECT count(*) FROM tasks GROUP BY machine ORDER BY 1")
    report.note("clips by machine", ", ".join(map(str, shares)))
    report.note("clips claimed more than once", *team.ask("SELECT count(*) FROM tasks WHERE claim > 1"))
    report.note("sessions opened", team.owner.server.sessions_opened)
    short = {"ledger under the server's count": int(audit.is_ledger_short())}
    for name, count in (audit.shortfall(planned) | audit.harm() | short).items():
        report.judge(name, count, "0", count == 0)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.team", description=__doc__.splitlines()[0])
    parser.add_argument("--clips", type=int, default=2000)
    parser.add_argument("--kills", type=int, default=20, help="of an engine")
    parser.add_argument("--crashes", type=int, default=5, help="of the database")
    parser.add_argument("--capped-clips", type=int, default=12, help="for each machine")
    parser.add_argument("--mbps", type=float, default=4, help="each machine's cap")
    parser.add_argument("--only", choices=("survival", "scaling"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--minutes", type=float, default=20, help="gives up on a part after so long")
    options = parser.parse_args()

    report = Report()
    if options.only != "scaling":
        with ExitStack() as stack:
            survival(report, Team(stack, options.minutes), options)
    if options.only != "survival":
        with ExitStack() as stack:
            team = Team(stack, options.minutes)
            news(report, team)
            scaling(report, team, options.capped_clips, options.mbps)
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
