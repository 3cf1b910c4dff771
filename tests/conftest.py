import gc
import os
import shutil
from pathlib import Path

import psutil
import pytest
from hypothesis import HealthCheck, settings
from loguru import logger

from clipferry.desktop import autostart
from clipferry.domain.clock import system_clock
from clipferry.store.sqlite.database import SqliteDatabase
from tests.support import certificates
from tests.support.world import QUICK, SteppedWorld, World

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Set before anything imports keyring, so that no test can reach the user's own.
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

system_root, trust = certificates.system_root, certificates.trust


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="add the tests that need a server or an extra")


def pytest_ignore_collect(collection_path, config):
    """A folder that is named on the command line is never ignored."""
    needs_extras = collection_path in (Path(__file__).with_name(name) for name in ("team", "duel", "browser"))
    return True if needs_extras and not config.getoption("--all") else None


def pytest_collection_finish():
    # Every module is loaded by now, and need not be searched for garbage again and again.
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_protocol(item):
    """Collects a test's Qt objects on this thread. Qt crashes later if a worker's thread gets there first."""
    result = yield
    if "qapp" in item.fixturenames:
        gc.collect()
        # What is left is modules and caches, which the next collection need not search.
        gc.freeze()
    return result


@pytest.fixture(scope="session")
def prepare_home(tmp_path_factory):
    """Gives a data folder an empty database, sparing each test the migrations."""
    empty = tmp_path_factory.mktemp("empty") / "empty.db"
    SqliteDatabase(empty, system_clock).close()

    def prepare(home):
        home.folder.mkdir(parents=True, exist_ok=True)
        if not home.database.exists():
            shutil.copy(empty, home.database)
        return home

    return prepare


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    """No test reaches the user's data, or any host but this one."""
    monkeypatch.setenv("CLIPFERRY_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CLIPFERRY_API_URL", "http://127.0.0.1:9")
    monkeypatch.setenv("CLIPFERRY_NO_RESTART", "1")
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setattr(psutil, "sensors_battery", lambda: None)
    monkeypatch.setattr(autostart, "SYSTEM", "linux")
    for name in ("CLIPFERRY_PASSPHRASE", "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"):
        monkeypatch.delenv(name, raising=False)
    logger.remove()
    yield
    logger.remove()


def _opened(world, monkeypatch, request):
    request.addfinalizer(world.close)
    monkeypatch.setenv("CLIPFERRY_API_URL", world.server.url)
    request.getfixturevalue("prepare_home")(world.home)
    world.open()
    world.set(QUICK)
    return world


@pytest.fixture
def new_world(tmp_path, monkeypatch, request):
    """With no client and no channel yet."""
    return _opened(World(tmp_path), monkeypatch, request)


@pytest.fixture
def world(new_world):
    new_world.connect()
    new_world.set({"retry.base_seconds": 0.02})
    return new_world


@pytest.fixture
def stepped(tmp_path, monkeypatch, request):
    world = _opened(SteppedWorld(tmp_path), monkeypatch, request)
    world.connect()
    return world
