"""A world whose process can die at any commit or request."""

import shutil
import tempfile
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

from PIL import Image

from clipferry.data_dir import DataDir
from clipferry.features.accounts.commands import SetUpClient
from clipferry.store.sqlite.database import SqliteDatabase
from clipferry.youtube.transport import HttpTransport
from tests.support.audit import Audit
from tests.support.world import KIB, QUICK, SteppedWorld

CAPTIONS = "1\n00:00:00,000 --> 00:00:01,000\nสวัสดี\n"
WRITES = ["playlists.insert", "playlistItems.insert", "captions.insert", "commentThreads.insert"]


class Crash(BaseException):
    """No `except Exception` can catch it."""


class Fuse:
    """Counts the moments before and after each commit and request, and blows at a chosen one.

    Once it has blown, every commit and request fails, so no `finally` can tidy up as no dead process could.
    """

    def __init__(self):
        self.moments = []
        self.has_blown = False
        self._left = None
        self._kind = None

    def light(self, skip, kind=None):
        """Lets `skip` moments of that kind pass, or of any kind."""
        self._left, self._kind = skip, kind

    def reset(self):
        self._left, self.has_blown = None, False

    @contextmanager
    def fitted(self):
        real_write, real_request = SqliteDatabase.write, HttpTransport.request

        @contextmanager
        def write(database, *turns):
            with real_write(database, *turns) as tx:
                yield tx
                self._reach("before commit")
            self._reach("after commit")

        def request(wire, *arguments):
            self._reach("before request")
            response = real_request(wire, *arguments)
            self._reach("after request")
            return response

        with (
            mock.patch.object(SqliteDatabase, "write", write),
            mock.patch.object(HttpTransport, "request", request),
        ):
            yield

    def _reach(self, moment):
        self.moments.append(moment)
        if self._left is not None and self._kind in (None, moment):
            self.has_blown |= self._left == 0
            self._left -= 1
        if self.has_blown:
            raise Crash(moment)


def _serving(world):
    return mock.patch.dict("os.environ", CLIPFERRY_API_URL=world.server.url)


@dataclass(frozen=True)
class Template:
    """A signed-in data folder and its server's, which are quicker to copy than to make."""

    folder: Path
    url: str
    clips: list
    """Planned, not queued: one with every later step, and two that look the same on the channel."""

    @classmethod
    def make(cls, folder):
        with closing(SteppedWorld(folder)) as world, _serving(world):
            world.open()
            world.set(QUICK)
            world.connect()
            shared = {"privacy": "public", "playlist": "ของใช้ในบ้าน"}
            full = world.product("full", size=300 * KIB, youtube=shared | {"first_comment": "สั่งซื้อได้เลย"})
            (full / "clip1.th.srt").write_text(CAPTIONS, encoding="utf-8")
            Image.new("RGB", (640, 360), "teal").save(full / "clip1.jpg")
            twins = world.product("twins", clips=2, youtube=shared | {"title": "same", "description": "same"})
            return cls(folder, world.server.url, [*world.preview(full), *world.preview(twins)])


class CrashingWorld(SteppedWorld):
    def __init__(self, template):
        self._exits = ExitStack()
        folder = Path(self._exits.enter_context(tempfile.TemporaryDirectory(dir=template.folder.parent)))
        for part in ("home", "youtube"):
            shutil.copytree(template.folder / part, folder / part)
        super().__init__(folder)
        self.audit = Audit(self, [planned.clip.path for planned in template.clips])
        self.has_forked = self.had_wrong_clock = False
        self.fuse = Fuse()
        self._exits.enter_context(_serving(self))
        self._exits.enter_context(self.fuse.fitted())
        self.open()
        if self.server.url != template.url:
            # Something else has taken the port that the client names.
            self.do(SetUpClient(client_file=self.client_file()))

    def close(self):
        with self._exits:
            super().close()

    def crash(self, during, skip, kind=None):
        """Runs `during` until the fuse blows, then starts anew. Returns whether it blew."""
        self.fuse.light(skip, kind)
        try:
            during()
        except Crash:
            self.restart()
            return True
        finally:
            self.fuse.reset()
        return False

    def copy_data(self):
        """Returns a copy of the data folder, made while Clipferry is closed."""
        self.close_app()
        copy = DataDir(Path(tempfile.mkdtemp(dir=self.folder), "home"))
        shutil.copytree(self.home.base, copy.base)
        self.open()
        return copy

    def put_back_database_of(self, older):
        self.close_app()
        shutil.copy(older.database, self.home.database)
        self.has_forked = True
        self.open()

    def switch_to(self, home):
        self.close_app()
        self.home, self.has_forked = home, True
        self.open()

    def set_clock_off_by(self, hours):
        """Moves the computer's clock, and leaves the server's where it is."""
        rules, self.had_wrong_clock = self.server.rules, True
        self.clock.advance(seconds=rules.clock_offset_seconds, hours=hours)
        rules.clock_offset_seconds = -hours * 3600

    def finish_with_a_person(self):
        """Works to the very end, answering each question truthfully."""
        for _ in range(10):
            self.finish(days=2)
            if not (verdicts := self.audit.true_verdicts()):
                return
            for verdict in verdicts:
                self.do(verdict)
        raise AssertionError("the questions never end")


class PostedTwice(AssertionError):
    pass


def assert_no_harm(world):
    harm = world.audit.harm()
    if harm["twice"]:
        raise PostedTwice(harm)
    assert not any(harm.values()), harm
    # The ledger lacks what another copy has spent, and the call that first shows a clock to be wrong.
    assert world.has_forked or world.had_wrong_clock or not world.audit.is_ledger_short()


def assert_all_arrives(world, clips):
    world.finish_with_a_person()
    assert_no_harm(world)
    shortfall = world.audit.shortfall(clips)
    assert not any(shortfall.values()), shortfall
