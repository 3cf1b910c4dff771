"""A database of the first release opens whole."""

from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from argon2 import PasswordHasher
from sqlalchemy import MetaData, insert, select

from clipduel.services import offers, people, reports, takedowns
from clipduel.services.identity import recovery, sessions
from clipduel.store import database, tables
from tests.duel.arena import Arena

TIMES = {"created_at": 1.0}
PERSON = TIMES | {"seen_at": 2e9, "role": "user", "language": "en", "elo": 1500}
DUEL = TIMES | {"removal_at": 2.0, "state": "completed", "creator_id": 1, "opponent_id": 2, "started_at": 1.0}


def released_rows():
    password_hash = PasswordHasher(memory_cost=32).hash(Arena.PASSWORD)
    return {
        "people": [
            PERSON | {"username": "ann", "password_hash": password_hash, "elo": 1516, "wins": 1},
            PERSON | {"username": "bob", "display_name": "บ๊อบ", "elo": 1484},
            PERSON | {"username": "mod", "role": "moderator"},
        ],
        "duels": [
            DUEL | {"is_taken_down": True, "result": "creator", "elo_change": 16, "rating_closes_at": 3.0},
            DUEL,
        ],
        "recordings": [{"duel_id": one, "state": "published", "task_id": f"task {one}"} for one in (1, 2)],
        "offers": [TIMES | {"duel_id": 1, "guest_id": 2, "state": "accepted", "expires_at": 2.0}],
        "comments": [TIMES | {"duel_id": 1, "author_id": 2, "is_removed": True}],
        "reports": [TIMES | {"reporter_id": 1, "kind": "comment", "target_id": 1, "closed_at": 2.0}],
    }


@pytest.mark.parametrize("kind", ["sqlite", "postgresql"])
def test_revision_0001_is_migrated(kind, tmp_path, request):
    url = request.getfixturevalue("duel_postgres").empty_database() if kind == "postgresql" else None
    config, released = Config(), MetaData()
    config.set_main_option("script_location", str(Path(database.__file__).with_name("migrations")))
    with closing(database.Database(tmp_path, url)) as old, old.write() as link:
        config.attributes["connection"] = link
        command.upgrade(config, "0001")
        released.reflect(link)
        for name, rows in released_rows().items():
            for row in rows:
                link.execute(insert(released.tables[name]).values(row))
        before = {name: link.execute(select(released.tables[name])).all() for name in released_rows()}

    arena = Arena(tmp_path, url)
    with closing(site := arena.site):
        with site.database.read() as link:
            assert {name: link.execute(select(released.tables[name])).all() for name in before} == before
        assert [(job.kind, job.subject) for job in arena.rows(tables.jobs)] == [("publish", 1)]
        ann = sessions.authenticate(site, sessions.sign_in(site, "ann", arena.PASSWORD))
        moderator = people.profile(site, None, "mod").person
        assert recovery.reset_with_code(site, "ann", recovery.issue_codes(site, ann)[0], "another password")
        assert [one.state for one in offers.listed(site, ann)] == ["accepted"]
        [report] = reports.listed(site, moderator, is_closed=True)
        assert ([one.display_name for one in report.subjects], report.closed_by) == (["บ๊อบ"], None)
        # Its result was given although it was taken down, so restoring it must not give it again.
        assert takedowns.restore(site, moderator, 1).creator.elo == 1516
