import random
from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from clipferry.practice.server import PracticeServer
from tests.practice.client import UNIT, Client


@pytest.fixture
def clock():
    return SimpleNamespace(now=datetime(2030, 1, 5, 12, tzinfo=UTC))


@pytest.fixture
def server(tmp_path, clock):
    with PracticeServer(tmp_path / "practice", now=lambda: clock.now) as server:
        yield server


@pytest.fixture
def client(server):
    with Client(server.url) as client:
        yield client.sign_in()


@pytest.fixture(scope="session")
def content():
    return random.Random(1).randbytes(3 * UNIT + 1000)
