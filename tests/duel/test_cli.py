import socket

import pytest
import uvicorn
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from clipduel.__main__ import main
from clipduel.cli import run
from clipduel.services import samples
from clipduel.services.identity import sessions
from clipduel.store import tables
from tests.duel.arena import refused


def test_the_migrations_make_the_tables(any_arena):
    with any_arena.site.database.read() as link:
        context = MigrationContext.configure(link, opts={"version_table": "clipduel_version"})
        assert compare_metadata(context, tables.metadata) == []


def test_samples_are_marked_and_added_once(any_arena):
    site = any_arena.site
    names, password = samples.seed(site)
    made = [any_arena.rows(table) for table in (tables.people, tables.duels)]
    samples.seed(site)
    assert [any_arena.rows(table) for table in (tables.people, tables.duels)] == made
    assert all(one.is_sample for rows in made for one in rows)
    assert [duel.result for duel in made[1]] == ["creator", "opponent", "draw", None, None, None]
    with refused("forbidden"):
        sessions.sign_in(site, "sample_admin", password)
    site.is_demo = True
    assert sessions.authenticate(site, sessions.sign_in(site, names[-1], password)).role == "admin"


def test_no_sample_is_an_admin_among_real_people(arena):
    arena.person("ann")
    samples.seed(arena.site)
    assert {one.role for one in arena.rows(tables.people)} == {"user"}


def test_serve_says_where_it_is_and_stops_quietly(arena, monkeypatch, capsys):
    async def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(uvicorn.Server, "main_loop", interrupt)
    assert run(["serve", "--port", "0"]) == 0
    assert "Clipduel is at http://127.0.0.1:" in capsys.readouterr().out


def test_making_an_admin(arena, monkeypatch, capsys):
    assert run(["admin", "ann"]) == 1
    assert "Sign up on the site first" in capsys.readouterr().err
    arena.person("ann")
    monkeypatch.setattr("sys.argv", ["clipduel", "admin", "ann"])
    with pytest.raises(SystemExit, match="0"):
        main()
    assert arena.rows(tables.people)[0].role == "admin"


def test_what_stops_the_server_is_named(arena, monkeypatch, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert run(["serve", "--port", str(port)]) == 1
    for url in ("mysql://ann:secret@127.0.0.1/x", "secret", f"postgresql://ann:secret@127.0.0.1:{port}/x"):
        monkeypatch.setenv("CLIPDUEL_DATABASE_URL", url)
        assert run(["serve"]) == 1
    said = capsys.readouterr().err
    assert all(words in said for words in ("--port", "must look like", "cannot be opened"))
    assert "secret" not in said
