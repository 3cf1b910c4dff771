import os

import pytest
from hypothesis import HealthCheck, settings
from loguru import logger

from tests.support.world import QUICK, SteppedWorld, World

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
# Set before anything imports keyring, so that no test can reach the user's own.
os.environ["PYTHON_KEYRING_BACKEND"] = "keyring.backends.fail.Keyring"

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _isolated(tmp_path, monkeypatch):
    """No test reaches the user's data, or any host but this one."""
    monkeypatch.setenv("CLIPFERRY_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("CLIPFERRY_API_URL", "http://127.0.0.1:9")
    monkeypatch.setenv("LANGUAGE", "en")
    for name in ("CLIPFERRY_PASSPHRASE", "HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"):
        monkeypatch.delenv(name, raising=False)
    logger.remove()
    yield
    logger.remove()


def _opened(world, monkeypatch, request):
    request.addfinalizer(world.close)
    monkeypatch.setenv("CLIPFERRY_API_URL", world.server.url)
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
