"""Stories of a team, through the command line where people would use it."""

import json
import shutil
import subprocess
from contextlib import closing

import psycopg
import pytest

from clipferry.cli.main import main
from clipferry.cli.team_parser import ROLES
from clipferry.domain.editing.change import Change
from clipferry.domain.roles import Role
from clipferry.features.editing.commands import EditClips, UndoEdit
from clipferry.features.queueing.service import QueueingService
from clipferry.features.team.commands import RemoveMember, SetRole
from clipferry.features.team.join_code import Login
from clipferry.features.team.service import TeamService
from clipferry.features.team.session_encryption import seal, unseal
from clipferry.store.open_database import membership_of
from tests.support.postgres import Postgres
from tests.support.world import CHANNEL, MIB, OTHER_CHANNEL, wait_until
from tests.team.agency import Agency, approve_all, psql, refusal_of

NOI = 'น้อย "O\'Neil"; --'


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command on a world's computer, and returns what it printed, or its JSON."""

    def run(world, *arguments, status=0):
        monkeypatch.setenv("CLIPFERRY_HOME", str(world.home.base))
        capsys.readouterr()
        ended = main(list(map(str, arguments)), None)
        out, err = capsys.readouterr()
        assert ended == status, out + err
        return json.loads(out) if "--json" in arguments else err + out if status else out

    return run


def test_an_editors_clips_are_sent_back_mended_approved_and_uploaded(agency, cli):
    owner, editor = agency.owner, agency.computer("noi")
    (code,) = cli(owner, "team", "invite", NOI, "--role", "editor", "--channel", CHANNEL).splitlines()
    cli(editor, "team", "join", code)
    assert "has been used" in cli(agency.computer("late"), "team", "join", code, status=1)
    folder = editor.product(clips=3)

    assert "waiting for approval" in cli(editor, "upload", folder, status=3)
    assert "0 clips queued" in cli(editor, "add", folder)
    assert "clipferry approve" in cli(owner, "run", status=3)
    tasks = cli(owner, "tasks", "--json")["tasks"]
    assert {task["status"] for task in tasks} == {"awaiting_approval"}
    assert (owner.server.videos, owner.app.service(QueueingService).forecast().clips) == ([], 0)
    first, second, third = (task["id"] for task in tasks)
    assert "role in the team" in cli(editor, "approve", "--all", status=1)

    seen = cli(owner, "team", "approvals").split()[0]
    cli(editor, "edit", first, "--title", "swapped")
    assert "changed since" in cli(owner, "approve", seen, status=1)
    assert "a note" in cli(owner, "send-back", first, "--note", " ", status=1)
    assert cli(owner, "send-back", first, second, "--note", "ราคาผิด", "--json")["changed"] == 2
    assert "cannot work on" in cli(owner, "assign", first, "--to", "nobody", status=1)
    cli(owner, "assign", first, "--to", NOI)
    cli(owner, "assign", second, "--to", "owner")
    assert "Sent back: ราคาผิด" in cli(editor, "tasks")
    mine = cli(editor, "team", "approvals", "--mine", "--json")["approvals"]
    assert [(clip["task_id"], clip["note"]) for clip in mine] == [(first, "ราคาผิด"), (third, None)]

    assert cli(owner, "approve", "--all", "--json")["changed"] == 1
    cli(editor, "edit", first, "--title", "ราคาใหม่")
    cli(editor, "retry", second)
    assert cli(owner, "approve", tasks[0]["batch_id"], "--json")["changed"] == 2
    cli(owner, "run")
    owner.assert_each_arrived_once()
    assert "not waiting for approval" in cli(owner, "approve", first, status=1)
    assert "cannot be sent back" in cli(owner, "send-back", first, "--note", "late", status=1)
    cli(editor, "settings", "set", "language", "th")
    assert "บทบาทของคุณ" in cli(editor, "edit", first, "--title", "late", status=1)

    trail = cli(owner, "team", "audit", first, "--json")["audit"][::-1]
    assert [(entry["member"], entry["deed"]) for entry in trail] == [
        (NOI, "queued"),
        (NOI, "edited"),
        ("owner", "sent_back"),
        ("owner", "assigned"),
        (NOI, "edited"),
        ("owner", "approved"),
        ("owner", "uploaded"),
    ]
    assert "owner sent a clip back · swapped · ราคาผิด" in cli(owner, "team", "audit")
    report = cli(owner, "team", "report", "--json")
    assert report["people"] == [
        {"name": "owner", "queued": 0, "edited": 0, "approved": 3, "sent_back": 2, "uploaded": 0},
        {"name": NOI, "queued": 3, "edited": 2, "approved": 0, "sent_back": 0, "uploaded": 3},
    ]
    assert {each["channel_id"]: each["uploaded"] for each in report["clients"]} == {
        CHANNEL: 3,
        OTHER_CHANNEL: 0,
    }


def test_no_command_crashes_or_hangs_for_an_editor_or_a_viewer(agency, cli):
    owner = agency.owner
    owner.add(owner.product("sent"), channel=CHANNEL)
    cli(owner, "run")
    owner.add(owner.product("approved"), channel=CHANNEL)
    sent, approved = (task.id for task in owner.tasks)
    for role, running in (("editor", 3), ("viewer", 0)):
        member = agency.hire(role, role)
        for allowed in ("report", "earnings", "quota", "templates list"):
            cli(member, *allowed.split())
        cli(member, "run", status=running)
        for refused in (
            ("pause", "--all"),
            ("cancel", "--all"),
            ("delete", sent),
            ("edit", sent, "--privacy", "public"),
            ("team", "remove", "owner"),
        ):
            assert "role in the team" in cli(member, *refused, status=1)
        assert member.app.queries.dead_letters() == []
    assert "role in the team" in cli(member, "add", member.product(), status=1)
    assert [(task.id, task.status) for task in owner.tasks] == [(sent, "completed"), (approved, "pending")]


def test_an_edit_during_the_upload_stops_it_and_only_the_approved_text_arrives(agency):
    owner, editor = agency.owner, agency.hire("editor", "editor")
    editor.queue(size=3 * MIB)
    approve_all(owner)
    owner.set({"upload.limit_mbps": 2})
    owner.app.work()
    wait_until(lambda: owner.task.bytes_sent)

    editor.do(EditClips(task_ids=[editor.task.id], change=Change(title="ใหม่")))
    wait_until(lambda: not owner.app.orchestrator.status.workers_busy)
    assert (owner.statuses, owner.server.videos) == (["awaiting_approval"], [])
    assert refusal_of(owner.do, UndoEdit()) == "nothing_to_undo"

    owner.set({"upload.limit_mbps": 0})
    approve_all(owner)
    owner.finish()
    owner.assert_each_arrived_once()
    assert [video.resource["snippet"]["title"] for video in owner.server.videos] == ["ใหม่"]


def test_two_clients_with_one_product_get_numbers_of_their_own(agency):
    one, two = agency.hire("one", "editor"), agency.hire("two", "editor", OTHER_CHANNEL)
    one.queue("พัดลม")
    one.queue("ร่ม")
    two.queue("แก้ว")
    two.queue("พัดลม", clips=["another.mp4"], size=MIB)
    with psql(agency.owner) as link:
        numbers = "SELECT product_name, video_number, recipe ->> 'link_number' FROM tasks ORDER BY serial"
        assert [row[:2] for row in link.execute(numbers)] == [("พัดลม", 1), ("ร่ม", 1), ("แก้ว", 1), ("พัดลม", 2)]
        assert link.execute("SELECT array_agg(number ORDER BY number) FROM link_numbers").fetchone() == (
            [1, 2, 3],
        )


def test_removing_a_member_ends_his_connections_frees_his_claim_and_changes_the_keys(agency, cli):
    owner, manager = agency.owner, agency.hire("ผู้จัดการ", "manager")
    manager.queue()
    database, task_id = membership_of(owner.home).open(), owner.task.id
    with closing(database), psql(manager) as link:
        link.execute("UPDATE tasks SET status = 'active', claim = 1, bytes_sent = 7")
        known = link.execute("SELECT team_channel_keys(%s)", [CHANNEL]).fetchone()[0]
        with database.read() as tx:
            sealed = seal(tx, CHANNEL, task_id, "session")
        link.execute("BEGIN; SELECT take_turn()")

        assert len(cli(owner, "team", "remove", "ผู้จัดการ", "--json")["members"]) == 1

        with pytest.raises(psycopg.OperationalError):
            link.execute("SELECT 1")
        with database.read() as tx:
            task = tx.tasks.get(task_id)
            assert (task.status, task.claim, task.bytes_sent) == ("pending", 2, 7)
            assert unseal(tx, CHANNEL, task_id, sealed) == "session"
            assert unseal(tx, OTHER_CHANNEL, task_id, sealed) is None
    with psql(owner) as link:
        assert link.execute("SELECT team_channel_keys(%s)", [CHANNEL]).fetchone()[0][0] not in known
    assert "does not know this login" in cli(manager, "tasks", status=1)
    cli(manager, "team", "leave")
    cli(manager, "team", "join", owner.app.service(TeamService).invite("ผู้จัดการ", Role.VIEWER, [CHANNEL]))
    assert cli(manager, "team", "status", "--json")["me"]["roles"] == {CHANNEL: "viewer"}
    assert cli(manager, "tasks", "--json") == {"tasks": []}
    cli(manager, "team", "leave")
    assert cli(manager, "team", "status", "--json") == {"joined": False}
    assert [member.name for member in owner.app.service(TeamService).members()] == ["owner"]


def test_owners_of_one_channel_and_of_the_whole_team(agency, cli):
    owner, local = agency.owner, agency.hire("local", "owner")
    invite = owner.app.service(TeamService).invite
    assert refusal_of(invite, "LOCAL", Role.EDITOR, [CHANNEL]) == "member_name_taken"
    assert refusal_of(invite, " ", Role.EDITOR, [CHANNEL]) == "bad_member_name"
    assert refusal_of(invite, "new", Role.EDITOR, []) == "which_channels"
    assert refusal_of(owner.do, RemoveMember(name="nobody")) == "unknown_member"
    assert (
        refusal_of(local.app.service(TeamService).invite, "new", Role.VIEWER, [OTHER_CHANNEL])
        == "not_allowed"
    )
    assert refusal_of(local.do, RemoveMember(name="owner")) == "not_allowed"
    assert refusal_of(local.do, RemoveMember(name="local")) == "remove_self"
    assert (
        refusal_of(local.do, SetRole(name="owner", role=None, channel_ids=[CHANNEL]))
        == "role_on_every_channel"
    )

    cli(owner, "team", "invite", "never joins", "--role", "owner")
    for leaving in (["remove", "owner"], ["leave"], ["role", "owner", "--role", "manager", "--all-channels"]):
        assert "last owner" in cli(owner, "team", *leaving, status=1)
    assert "local  Owner (All channels)" in cli(owner, "team", "role", "local", "--role", "owner")
    cli(local, "team", "remove", "owner")

    rescued = agency.computer("rescued")
    cli(rescued, "team", "repair", agency.url, "--name", "back")
    assert "back  Owner" in cli(rescued, "team", "status")


def test_create_moves_a_sellers_data_and_two_teams_on_one_server_are_apart(agency, postgres, cli):
    seller, url = agency.computer("seller"), postgres.empty_database()
    seller.connect()
    seller.queue()
    seller.finish()
    seller.restart()
    seller.queue("ร่ม")
    assert "not in a team" in cli(seller, "approve", "--all", status=1)
    assert "already holds tables" in cli(seller, "team", "create", agency.url, status=1)
    assert "not a whole join code" in cli(seller, "team", "join", "clipferry1_abc", status=1)

    assert cli(seller, "team", "create", url, "--json") == {"joined": True, "moved": 2}
    assert "in a team already" in cli(seller, "team", "create", url, status=1)
    seller.restart()
    assert (seller.statuses, seller.app.service(TeamService).own_clips()) == (["completed", "pending"], 0)
    cli(seller, "run")
    seller.assert_each_arrived_once()
    assert agency.owner.tasks == []
    with pytest.raises(psycopg.OperationalError, match="permission denied"):
        psycopg.connect(membership_of(seller.home).url(), dbname=agency.url.rpartition("/")[2])

    newcomer = agency.computer("newcomer")
    newcomer.connect()
    newcomer.queue("แก้ว")
    cli(
        newcomer,
        "team",
        "join",
        agency.owner.app.service(TeamService).invite("newcomer", Role.MANAGER, [CHANNEL]),
    )
    assert cli(newcomer, "team", "move", "--json")["moved"] == 1
    assert agency.owner.task.product_name == "แก้ว"


def test_a_join_code_carries_the_certificate_and_never_its_key(tmp_path):
    with Postgres() as server:
        options = (
            "-x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=team -keyout key -out crt"
        )
        command = ["openssl", "req", *options.split(), "-addext", "subjectAltName=IP:127.0.0.1"]
        subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
        both = tmp_path / "both.pem"
        both.write_text((tmp_path / "key").read_text() + (tmp_path / "crt").read_text())
        installed = server.folder / "data" / "server.key"
        shutil.copy(both, installed)
        installed.chmod(0o600)
        shutil.chown(installed, server.folder.stat().st_uid)
        server.administer("ALTER SYSTEM SET ssl_cert_file = 'server.key'")
        server.administer("ALTER SYSTEM SET ssl = on")
        server.kill()
        server.start()

        with closing(Agency(tmp_path, f"{server.empty_database()}?sslrootcert={both}")) as agency:
            both.unlink()
            login = Login.from_code(
                agency.owner.app.service(TeamService).invite("spare", Role.VIEWER, [CHANNEL])
            )
            assert (login.sslmode, login.certificate) == ("verify-full", (tmp_path / "crt").read_text())
            assert agency.hire("client", "viewer").app.service(TeamService).standing().is_encrypted


def test_a_code_survives_a_chat_program_and_a_cut_one_is_refused():
    login = Login.at("postgresql://me:secret@[::1]:5433/%E0%B8%97%20a?sslmode=require").for_user("u", "p@/")
    code = login.code()
    assert Login.from_code(f" “{code[:30]}\n{code[30:]}” ") == login
    assert login.url() == "postgresql://u:p%40%2F@[::1]:5433/%E0%B8%97%20a?sslmode=require"
    assert {refusal_of(Login.from_code, bad) for bad in ("", "ไทย", code[:-4])} == {"bad_join_code"}
    assert refusal_of(Login.at, "postgresql://h/d?sslrootcert=missing.crt") == "bad_certificate"
    assert tuple(Role) == ROLES
