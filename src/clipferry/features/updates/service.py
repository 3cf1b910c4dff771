"""Updates, for the window and the command line. They concern the program, so no data folder is opened."""

import json
import platform
import sys
import tarfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta

from filelock import FileLock, Timeout
from loguru import logger

from clipferry import __version__
from clipferry.bundle import bundled
from clipferry.data_dir import DataDir
from clipferry.domain.clock import Clock, system_clock
from clipferry.domain.problems import Problem, Refusal
from clipferry.features.updates.feed import Feed, Progress
from clipferry.features.updates.model import Release, is_newer
from clipferry.features.updates.problems import BY_COMMAND, DID_NOT_START, IN_USE, OFF, UNDER_WAY
from clipferry.features.updates.trial_run import fault_of
from clipferry.features.updates.version_store import VersionStore
from clipferry.store.failures import disk_failures

_COMMAND = "git pull && python -m pip install --upgrade ."
_DAY = timedelta(days=1)


def this_platform() -> str:
    """As in the names of the archives."""
    system = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
    machine = platform.machine().lower()
    return system + "-" + {"amd64": "x86_64", "aarch64": "arm64"}.get(machine, machine)


def why_no_updates() -> Problem | None:
    if not getattr(sys, "frozen", False):
        return BY_COMMAND(command=_COMMAND)
    return None if (bundled("resources") / "update" / "feed.json").exists() else OFF()


class UpdatesService:
    """`check`, `prepare`, `install`, in that order. Each blocks, and may raise a `Refusal`."""

    def __init__(self, home: DataDir, clock: Clock = system_clock) -> None:
        self._home = DataDir(home.base)
        self._clock = clock
        self._versions = VersionStore(home.versions)

    def until_next_check(self) -> timedelta:
        since = self._clock() - checked_at if (checked_at := self._versions.checked_at) else _DAY
        return _DAY - since if timedelta() <= since < _DAY else timedelta()

    def check(self) -> Release | None:
        """A newer release, if there is one."""
        feed = self._feed()
        with self._alone():
            self._versions.mark_checked(self._clock())
            release = feed.latest(this_platform())
        return release if release and is_newer(release.version, than=__version__) else None

    def check_unasked(self) -> Release | None:
        """Offers no version that has failed here. The user may ask, since the cause may have passed."""
        release = self.check()
        if release and self._versions.has_failed(release.version):
            raise Refusal(DID_NOT_START(number=release.version))
        return release

    def prepare(self, release: Release, progress: Progress) -> None:
        """Downloads it, and sees that it starts. Uploads may go on meanwhile."""
        versions, version = self._versions, release.version
        with self._alone():
            if versions.has_started(version):
                return
            archive = versions.download_of(release)
            self._feed().download(release, archive, progress)
            fault = self._unpack_and_start(release)
            archive.unlink()
            if fault:
                logger.warning("update.did_not_start", version=version)
                versions.mark_failed(version, fault)
                raise Refusal(DID_NOT_START(number=version))
            versions.mark_started(version)

    def install(self, release: Release, *, worked_here: DataDir | None = None) -> None:
        """From now on every start hands over to it. It may migrate, so no other process may be working."""
        versions, version = self._versions, release.version
        if not versions.has_started(version) or not (program := versions.program(version)):
            raise Refusal(DID_NOT_START(number=version))
        with self._alone(), ExitStack() as held:
            for home in {self._home, DataDir(self._home.base, practice=True)} - {worked_here}:
                if home and home.folder.is_dir():
                    held.enter_context(_locked(FileLock(home.workers_lock), IN_USE()))
            versions.make_current(version, program)

    def prune(self) -> None:
        """Deletes the versions that are older than this one."""
        self._versions.prune(__version__)

    def _unpack_and_start(self, release: Release) -> str | None:
        versions, home, version = self._versions, self._home, release.version
        try:
            versions.unpack(version, versions.download_of(release))
        except (tarfile.TarError, EOFError) as error:
            return str(error)
        if not (program := versions.program(version)):
            return "The archive holds no program."
        return fault_of(program, version, home.database, home.settings, versions.trial)

    def _feed(self) -> Feed:
        if problem := why_no_updates():
            raise Refusal(problem)
        given = bundled("resources") / "update"
        url = json.loads((given / "feed.json").read_bytes())["url"]
        return Feed(url, (given / "root.json").read_bytes(), self._versions.trust)

    @contextmanager
    def _alone(self) -> Iterator[None]:
        with disk_failures(self._versions.folder):
            self._home.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._versions.folder.mkdir(mode=0o700, exist_ok=True)
            with _locked(FileLock(self._versions.lock), UNDER_WAY()):
                yield


@contextmanager
def _locked(lock: FileLock, if_taken: Problem) -> Iterator[None]:
    try:
        held = lock.acquire(blocking=False)
    except Timeout:
        raise Refusal(if_taken) from None
    with held:
        yield
