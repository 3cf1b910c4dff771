"""Here `world`, `new_world` and `stepped` have joined a team, as its owner."""

from contextlib import closing

import pytest

from clipferry.store.open_database import membership_of
from tests.support.postgres import Postgres
from tests.support.world import QUICK, World
from tests.team.agency import Agency


@pytest.fixture(scope="session")
def _server():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def _used():
    """The URLs of databases whose test has ended."""
    return []


@pytest.fixture
def postgres(_server, _used):
    """A test may `kill` it, and need not `start` it again."""
    _server.start()
    while _used:
        _server.drop(_used.pop())
    return _server


@pytest.fixture
def empty_url(postgres, _used):
    yield (url := postgres.empty_database())
    _used.append(url)


@pytest.fixture
def team_url(postgres, _used):
    yield (url := postgres.migrated_database())
    _used.append(url)


@pytest.fixture
def prepare_home(team_url):
    def prepare(home):
        membership_of(home).join(team_url)
        return home

    return prepare


@pytest.fixture
def machine(tmp_path, request, monkeypatch):
    """Opens one more data folder. Given a `url`, it has joined; `beside` a world, it shares its YouTube."""

    def open_one(name, url=None, beside=None, kind=World):
        world = kind(tmp_path / name, beside.clock if beside else None, beside and beside.server)
        request.addfinalizer(world.close)
        monkeypatch.setenv("CLIPFERRY_API_URL", world.server.url)
        world.folder.mkdir(exist_ok=True)
        if url:
            membership_of(world.home).join(url)
        world.open()
        world.set(QUICK)
        return world

    return open_one


@pytest.fixture
def agency(tmp_path, empty_url):
    with closing(Agency(tmp_path, empty_url)) as made:
        yield made
