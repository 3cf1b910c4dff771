import os
import shutil
from contextlib import closing

import pytest

from clipduel.services.site import open_site
from tests.duel.arena import Arena
from tests.support.postgres import Postgres


@pytest.fixture(autouse=True)
def _own_site(tmp_path, monkeypatch):
    for name in [name for name in os.environ if name.startswith("CLIPDUEL_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("CLIPDUEL_HOME", str(tmp_path / "duel"))


@pytest.fixture(scope="session")
def duel_postgres():
    with Postgres() as server:
        yield server


@pytest.fixture(scope="session")
def _migrated_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("duel")
    open_site({"CLIPDUEL_HOME": str(home)}).close()
    return home


@pytest.fixture
def arena(tmp_path, _migrated_home):
    arena = Arena(shutil.copytree(_migrated_home, tmp_path / "duel"))
    with closing(arena.site):
        yield arena


@pytest.fixture
def postgres_arena(tmp_path, duel_postgres):
    arena = Arena(tmp_path / "duel", duel_postgres.empty_database())
    with closing(arena.site):
        yield arena


@pytest.fixture(params=["arena", "postgres_arena"], ids=["sqlite", "postgresql"])
def any_arena(request):
    return request.getfixturevalue(request.param)
