"""A real application on a real data folder, talking to the practice server as it would to YouTube."""

import hashlib
import json
import threading
import time
from datetime import UTC, datetime, timedelta

import requests

from clipferry.app.application import Application
from clipferry.data_dir import DataDir
from clipferry.domain.clips.product import Options, ProductFolder
from clipferry.domain.clock import system_clock
from clipferry.domain.planning.planned import Choices
from clipferry.engine.threads import Threads
from clipferry.features.accounts.commands import SetUpClient, SignIn
from clipferry.features.queueing.commands import StartUpload
from clipferry.features.queueing.scan import scan
from clipferry.features.queueing.service import QueueingService
from clipferry.features.settings.commands import SetSettings
from clipferry.features.team.service import TeamService
from clipferry.practice.identity import CHANNELS, client_config
from clipferry.practice.server import PracticeServer
from tests.support.videos import make_product

CHANNEL, OTHER_CHANNEL = CHANNELS[0].id, CHANNELS[1].id
QUICK = {"language": "en", "pacing.enabled": False, "thumbnail.auto": False}
KIB = 1024
MIB = 1024 * KIB


def wait_until(condition, seconds=30):
    """Returns the first true value of `condition`."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.01)
    return value


def sha256(path):
    return hashlib.sha256(path.read_bytes()).hexdigest()


def codes(holder):
    return [problem.code for problem in holder.problems]


def approve(consent_url, channel_id=CHANNEL):
    """What the user does in the browser."""
    requests.get(f"{consent_url}&login_hint={channel_id}", timeout=30).close()


class FakeClock:
    """Starts on Monday 7 January 2030, at 10:00 in Bangkok. The quota is reset at 15:00 there."""

    def __init__(self):
        self.now = datetime(2030, 1, 7, 3, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


class InlineThreads(Threads):
    inline = True

    def spawn(self, work):
        return work() if self.inline else super().spawn(work)


class World:
    """Runs by itself, on threads and the system's clock. Nothing is uploaded before `app.work()`."""

    def __init__(self, folder, clock=None, server=None):
        """With a `server`, it is one more computer that talks to another world's YouTube."""
        self.folder = folder
        self.clock = clock or system_clock
        self.home = DataDir(folder / "home")
        self.server = server or PracticeServer(folder / "youtube", now=self.clock)
        self._owns_server = server is None
        if self._owns_server:
            self.server.start()
        self.app = None

    def open(self):
        self.app = Application(self.home, self.clock)
        self.app.start()

    def close_app(self):
        if self.app:
            self.app.close()
            self.app = None

    def restart(self):
        self.close_app()
        self.open()

    def close(self):
        self.close_app()
        if self._owns_server:
            self.server.stop()

    def do(self, command):
        """The result as JSON, so that the tests also hold what is stored of it."""
        return command.dump_result(self.app.send(command).result(30))

    def set(self, values):
        self.do(SetSettings(values=values))

    def client_file(self):
        path = self.folder / "client_secret.json"
        path.write_text(json.dumps(client_config(self.server.url)))
        return path

    def connect(self, channel_id=CHANNEL):
        if not self.app.has_client():
            self.do(SetUpClient(client_file=self.client_file()))
        browsers = []

        def browse(message):
            browsers.append(threading.Thread(target=approve, args=[message.payload.url, channel_id]))
            browsers[-1].start()

        unsubscribe = self.app.bus.subscribe("event.account.sign_in_url", browse)
        try:
            return self.do(SignIn())
        finally:
            unsubscribe()
            for browser in browsers:
                browser.join()

    def product(self, name="พัดลมพกพา", clips=1, size=None, **config):
        names = [f"clip{n}.mp4" for n in range(1, clips + 1)] if isinstance(clips, int) else clips
        return make_product(self.folder / "products" / name, name, names, size, **config)

    def preview(self, *paths, choices=None, **options):
        folders = [found for found in scan(paths) if isinstance(found, ProductFolder)]
        return self.app.service(QueueingService).preview(
            folders, choices or Choices(for_all=Options(**options))
        )

    def add(self, *paths, **choices):
        return self.do(StartUpload(videos=self.preview(*paths, **choices)))

    def queue(self, *arguments, **config):
        """Makes a product and queues it."""
        folder = self.product(*arguments, **config)
        assert self.add(folder)["refused"] == []
        return folder

    @property
    def team(self):
        return self.app.service(TeamService)

    @property
    def tasks(self):
        return self.app.queries.tasks()

    @property
    def task(self):
        (only,) = self.tasks
        return only

    @property
    def statuses(self):
        return [task.status for task in self.tasks]

    def calls(self, name):
        return [request for request in self.server.requests if request.call == name]

    def finish(self):
        """Works until nothing is left that would go on by itself."""
        self.app.work()
        wait_until(lambda: self.app.queries.outlook().next_at is None)

    def assert_each_arrived_once(self):
        assert set(self.statuses) == {"completed"}
        sent = sorted((task.video_id, sha256(task.file)) for task in self.tasks)
        assert sorted((video.id, video.sha256) for video in self.server.videos if video.size) == sent


class SteppedWorld(World):
    """Moves only when told, on one thread, with a clock that the server shares."""

    def __init__(self, folder, clock=None, server=None):
        super().__init__(folder, clock or FakeClock(), server)
        self.threads = InlineThreads()

    def open(self):
        self.app = Application(self.home, self.clock, self.threads)

    def do(self, command):
        answer = self.app.send(command)
        wait_until(lambda: self.app.bus.drain() or answer.done())
        return command.dump_result(answer.result())

    def connect(self, channel_id=CHANNEL):
        self.threads.inline = False
        try:
            return super().connect(channel_id)
        finally:
            self.threads.inline = True

    def step(self):
        self.app.work()
        self.app.orchestrator.step()

    def settle(self):
        """Does all that can be done without time passing."""
        for _ in range(2000):
            self.step()
            next_at = self.app.queries.outlook().next_at
            if next_at is None or next_at > self.clock():
                return next_at
        raise AssertionError("the engine never comes to rest")

    def finish(self, **longest_wait):
        """Lets time pass as needed, but over no wait longer than that (15 minutes, unless given)."""
        limit = timedelta(**longest_wait or {"minutes": 15})
        for _ in range(2000):
            next_at = self.settle()
            if next_at is None or next_at - self.clock() > limit:
                return
            self.clock.now = next_at
        raise AssertionError("the work never ends")
