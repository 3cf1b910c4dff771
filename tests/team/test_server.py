import subprocess
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

import psutil
import pytest
from alembic import command
from sqlalchemy import func, inspect, select

from clipferry.data_dir import DataDir
from clipferry.domain.clock import system_clock
from clipferry.domain.problems import Refusal
from clipferry.domain.queue.quota import Bucket
from clipferry.domain.topics import Topic
from clipferry.features.queueing.commands import Pause
from clipferry.features.recovery.commands import BackUp, Restore
from clipferry.store.open_database import membership_of, open_database
from clipferry.store.postgres import driver, revisions
from clipferry.store.postgres.database import PostgresDatabase
from clipferry.store.tables import REVISION
from clipferry.store.tables.full_schema import schema
from tests.support.postgres import program, self_signed
from tests.support.world import wait_until


@pytest.fixture
def connect(team_url, request):
    def open_one(machine="one", url=team_url):
        request.addfinalizer((database := PostgresDatabase(url, machine)).close)
        return database

    return open_one


def used(database):
    with database.read() as tx:
        return tx.ledger.used()[Bucket.UNITS]


def refusal_of(action):
    with pytest.raises(Refusal) as raised:
        action()
    return raised.value


def name_in(url):
    return url.rpartition("/")[2]


def test_the_migrations_build_every_column_that_the_code_expects(connect):
    with connect().read() as tx:
        for table in schema.sorted_tables:
            built = {column["name"] for column in inspect(tx.connection).get_columns(table.name)}
            assert built >= set(table.c.keys())


def test_writers_on_many_machines_take_turns(connect):
    machines = [connect(name) for name in "abcd"]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: machines[n % 4].spend(Bucket.UNITS, 1), range(80)))
    assert used(machines[0]) == 80


def test_a_reader_sees_one_moment_and_a_failed_write_leaves_nothing(connect):
    one, two = connect(), connect("two")
    with one.read() as tx:
        two.spend(Bucket.UNITS, 5)
        assert tx.ledger.used()[Bucket.UNITS] == 0
    with pytest.raises(ZeroDivisionError), one.write() as tx:
        tx.ledger.spend(Bucket.UNITS, 1), 1 / 0
    two.spend(Bucket.UNITS, 5)
    assert used(one) == 10


def test_only_a_real_change_is_announced(connect):
    one, two = connect(), connect("two")
    own, other = one.version(), two.version()
    with one.write() as tx:
        tx.state.remove_all("nothing")
    assert one.version() == own
    one.spend(Bucket.UNITS, 1)
    assert wait_until(lambda: two.version() - other) == 1
    assert one.version() == own + 1


def test_another_machine_hears_what_kind_of_thing_changed(connect):
    one, two = connect(), connect("two")
    used(one)
    before = two.version()
    assert two.take_changes() == {Topic.EVERYTHING}
    one.spend(Bucket.UNITS, 1)
    wait_until(lambda: two.version() - before)
    assert one.take_changes() == two.take_changes() == {Topic.LIMITS, Topic.TEAM}
    assert two.take_changes() == set()


def test_time_is_the_servers_whatever_this_machine_says(connect, monkeypatch):
    monkeypatch.setattr(
        "clipferry.store.postgres.database.system_clock", lambda: system_clock() - timedelta(days=3)
    )
    database, before = connect(), system_clock()
    with database.read() as tx:
        assert before <= tx.now <= database.now() <= system_clock()
        assert tx.now.utcoffset() == timedelta()


def test_a_frozen_writer_loses_its_turn_and_its_writes(connect, monkeypatch):
    monkeypatch.setattr(
        driver, "_SESSION", driver._SESSION.replace("timeout = '10s'", "timeout = '300ms'", 1)
    )
    frozen = connect()
    used(frozen)
    monkeypatch.undo()
    other = connect("two")

    def freeze():
        with frozen.write() as tx:
            tx.ledger.spend(Bucket.UNITS, 100)
            other.spend(Bucket.UNITS, 1)

    assert refusal_of(freeze).problem.code == "server_lost"
    assert used(frozen) == 1


def test_a_writer_that_is_only_busy_keeps_its_turn(connect, postgres, monkeypatch):
    monkeypatch.setattr("clipferry.store.postgres.driver._BEAT_SECONDS", 0.01)
    with connect().write() as tx:
        backend = tx.connection.scalar(select(func.pg_backend_pid()))
        last_words = f"SELECT query FROM pg_stat_activity WHERE pid = {backend}"
        wait_until(lambda: postgres.administer(last_words) == [("SELECT",)])


def test_the_certificate_that_came_with_the_login_is_the_one_trusted(tmp_path, postgres, team_url):
    membership = membership_of(DataDir(tmp_path / "home"))
    with postgres.encrypted() as certificate:
        membership.join(team_url, certificate)
        with closing(membership.open()) as database, database.read() as tx:
            assert driver.connection_of(tx.connection).pgconn.ssl_in_use
        with closing(membership.open(team_url, certificate=self_signed()[0])) as database:
            assert refusal_of(lambda: used(database)).problem.code == "server_not_trusted"


def test_a_writer_does_not_wait_for_ever_for_its_turn(connect, monkeypatch):
    monkeypatch.setattr(driver, "_SESSION", driver._SESSION.replace("'30s'", "'50ms'"))
    one, two = connect(), connect("two")
    with one.write():
        assert refusal_of(lambda: two.spend(Bucket.UNITS, 1)).problem.code == "team_server_busy"


def test_a_connection_that_has_frozen_is_given_up_for_a_new_one(connect, monkeypatch):
    database = connect()
    with database.read() as tx:
        backend = psutil.Process(tx.connection.scalar(select(func.pg_backend_pid())))
    monkeypatch.setattr(driver.TimedConnection, "timeout_s", 0.5)
    backend.suspend()
    try:
        assert used(database) == 0
    finally:
        monkeypatch.undo()
        backend.resume()


def test_a_lost_server_pauses_work_says_so_and_heals(world, postgres, connect, monkeypatch):
    monkeypatch.setattr(
        "clipferry.engine.coordinator.SoloCoordinator.retry_after_halt", timedelta(seconds=0.1)
    )
    idle = connect()
    version, _ = idle.version(), used(idle)
    world.queue(clips=2)
    postgres.kill()
    world.restart()
    world.app.work()
    assert wait_until(lambda: world.app.orchestrator.status.halted_by).code == "server_lost"
    assert refusal_of(lambda: world.do(Pause(scope="all"))).problem.code == "server_lost"

    postgres.start()
    assert (used(idle) >= 0, idle.version() > version) == (True, True)
    world.finish()
    world.assert_each_arrived_once()
    wait_until(lambda: world.app.orchestrator.status.halted_by is None)


def test_a_wrong_address_is_explained_and_its_password_is_never_shown(postgres, team_url, empty_url, connect):
    secret = postgres.password
    for url, code in {
        team_url.replace(secret, secret + "x"): "server_refuses_login",
        team_url.replace(f":{secret}", ""): "server_refuses_login",
        team_url + "missing": "server_refuses_login",
        team_url + "?sslmode=require": "server_has_no_tls",
        empty_url: "no_team_there",
        team_url.replace(secret, f"a@{secret}"): "bad_server_url",
        team_url.replace(secret, f"{secret}/x"): "bad_server_url",
        team_url.replace(secret, f"{secret}%zz"): "bad_server_url",
        team_url + "?sslmode=sometimes": "bad_server_url",
        team_url.rpartition("/")[0]: "bad_server_url",
        secret: "bad_server_url",
    }.items():
        refusal = refusal_of(lambda url=url: used(connect(url=url)))
        assert refusal.problem.code == code
        assert secret not in repr(refusal.problem) + "".join(traceback.format_exception(refusal))


def test_a_team_is_made_only_in_an_empty_database_and_whole_or_not_at_all(empty_url, connect):
    database = connect(url=empty_url)
    with pytest.raises(ZeroDivisionError), database.create():
        raise ZeroDivisionError
    assert refusal_of(lambda: used(database)).problem.code == "no_team_there"
    with database.create() as tx:
        tx.ledger.spend(Bucket.UNITS, 3)
    assert refusal_of(database.create().__enter__).problem.code == "server_not_empty"
    assert used(database) == 3


def test_only_the_owner_migrates_and_the_others_are_told(postgres, empty_url, connect, monkeypatch):
    upgrade, name = command.upgrade, name_in(empty_url)
    with monkeypatch.context() as older, connect(url=empty_url).engine.connect() as connection:
        older.setattr(command, "upgrade", lambda config, _: upgrade(config, f"{int(REVISION) - 1:04}"))
        revisions.create(connection, name)
        connection.exec_driver_sql("COMMIT")
    postgres.administer(
        f"""CREATE ROLE in_{name} LOGIN PASSWORD '{postgres.password}';
        GRANT CONNECT ON DATABASE {name} TO in_{name}; GRANT SELECT ON alembic_version TO in_{name}""",
        name,
    )
    member = connect(url=postgres.url(name, f"in_{name}"))
    assert refusal_of(member.read().__enter__).problem.code == "team_is_older"
    assert used(connect(url=empty_url)) == 0
    with member.read():
        monkeypatch.setattr(revisions, "REVISION", "0001")
    assert refusal_of(member.read().__enter__).problem.code == "team_is_newer"


def test_a_data_folder_joins_and_leaves_but_practice_never_does(tmp_path, postgres, team_url, monkeypatch):
    home = DataDir(tmp_path / "home")
    membership = membership_of(home)
    membership.join(team_url)
    with closing(open_database(home, system_clock)) as database:
        assert (used(database), database.machine) == (0, membership_of(home).machine())
    files = [path for path in home.folder.rglob("*") if path.is_file()]
    assert not any(postgres.password.encode() in path.read_bytes() for path in files)
    assert not home.database.exists()
    with closing(open_database(DataDir(home.base, practice=True), system_clock)) as practice:
        assert not practice.machine

    with monkeypatch.context() as without_extra:
        without_extra.setattr("clipferry.store.files.membership.find_spec", lambda _: None)
        assert refusal_of(membership.open).problem.code == "no_team_extra"
    membership.leave()
    assert not home.is_in_team
    assert membership.machine() != database.machine
    home.team_marker.touch()
    assert refusal_of(membership.open).problem.code == "membership_lost"


def test_backups_are_the_servers_job(stepped, tmp_path):
    for asked in (BackUp(), Restore(file=tmp_path / "old.db")):
        assert refusal_of(lambda asked=asked: stepped.do(asked)).problem.code == "backups_on_server"
    assert stepped.app.queries.backups() == []


def test_after_a_dump_is_restored_no_clip_is_sent_twice(stepped, postgres, team_url, empty_url):
    stepped.queue(clips=2)
    dump = subprocess.run([program("pg_dump"), team_url], check=True, capture_output=True).stdout
    stepped.finish()
    subprocess.run([program("psql"), empty_url], input=dump, check=True, capture_output=True)
    membership_of(stepped.home).join(empty_url)
    stepped.restart()
    assert stepped.statuses == ["pending"] * 2
    stepped.finish()
    stepped.assert_each_arrived_once()
