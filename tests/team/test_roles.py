"""Each role against each action, through the app and in plain SQL."""

from contextlib import ExitStack, closing, suppress
from types import SimpleNamespace

import psycopg
import pytest

from clipferry.domain.editing.change import Change
from clipferry.domain.problems import Refusal
from clipferry.domain.roles import Role
from clipferry.domain.scheduling.period import Unit
from clipferry.domain.text.template_library import Template
from clipferry.features.editing.commands import DeleteVideos, EditClips
from clipferry.features.queueing.commands import Cancel, Pause, Resume, Retry
from clipferry.features.reports.service import ReportsService
from clipferry.features.team.commands import Approve, Assign, RemoveMember, SendBack, SetRole
from clipferry.features.templates.commands import DeleteTemplate, SaveTemplate
from clipferry.store.team.refusals import refusal_for
from tests.support.world import CHANNEL, OTHER_CHANNEL
from tests.team.agency import Agency, psql

ROLES = {"O": "owner", "M": "manager", "E": "editor", "V": "viewer", "X": "stranger"}
"""The stranger is a manager, but of the other client's channel."""
CLIPS = ("completed", "awaiting_approval", "pending", "active", "paused", "failed", "cancelled")
"""The first client has a clip in each status. Its product has that status for a name."""
TURNS = {"write_turn", "new_clips_turn"}
"""Tables with no column, which are only locked."""
SECRET = "ความลับ"
"""In the name of all that is the other client's."""


def sets(clip, values):
    return f"UPDATE tasks SET {values} WHERE product_name = '{clip}'"


def now(clip, condition):
    return f"SELECT FROM tasks WHERE product_name = '{clip}' AND {condition}"


def sends(command):
    return lambda world, ids: world.do(command(ids))


def scoped(command, clip):
    return sends(lambda ids: command(scope="task", target_id=ids[clip]))


def retries(clip):
    return sends(lambda ids: Retry(task_ids=[ids[clip]]))


def retitles(clip):
    return sends(lambda ids: EditClips(task_ids=[ids[clip]], change=Change(title="new")))


def queues(world, _):
    world.add(world.product("fresh"), channel=CHANNEL)


def approves(world, ids):
    world.do(Approve(marks={ids["awaiting_approval"]: ids["mark"]}))


RETITLE = 'metadata = metadata::jsonb || \'{"title": "new"}\''
IS_NEW = "metadata ->> 'title' = 'new'"
WAITS, GOES = "status = 'awaiting_approval'", "status = 'pending'"
QUEUE = """INSERT INTO tasks SELECT (jsonb_populate_record(tasks, '{"id": "fresh", "serial": 99, "copy": 9,
    "product_name": "fresh"}')).* FROM tasks WHERE product_name = 'pending'"""
JOB = """INSERT INTO jobs (id, task_id, channel_id, kind, status, cost, not_before, attempts, write_sent,
    part, created_at, touched_at)
    SELECT 'j', id, channel_id, 'edit', 'pending', 1, now(), 0, false, 1, now(), now()
    FROM tasks WHERE product_name = 'completed'"""
HAS_JOB = "SELECT FROM jobs WHERE kind = 'edit'"
GONE = "SELECT WHERE NOT EXISTS (SELECT FROM {})".format

# fmt: off
ACTIONS = {
    # action: (who can, through the app, in SQL, what shows that it happened)
    "queue for upload":      ("OM ", queues, QUEUE, now("fresh", GOES)),
    "queue for approval":    ("  E", queues, QUEUE, now("fresh", WAITS)),
    "approve":               ("OM ", approves, sets("awaiting_approval", GOES),
                              now("awaiting_approval", GOES)),
    "edit a waiting clip":   ("OME", retitles("awaiting_approval"), sets("awaiting_approval", RETITLE),
                              now("awaiting_approval", f"{IS_NEW} AND {WAITS}")),
    "withdraw it":           ("OME", scoped(Cancel, "awaiting_approval"),
                              sets("awaiting_approval", "status = 'cancelled'"),
                              now("awaiting_approval", "status = 'cancelled'")),
    "edit, still approved":  ("OM ", retitles("pending"), sets("pending", RETITLE),
                              now("pending", f"{IS_NEW} AND {GOES}")),
    "edit, sent back":       ("  E", retitles("pending"), sets("pending", RETITLE),
                              now("pending", f"{IS_NEW} AND {WAITS}")),
    "edit, upload stopped":  ("  E", retitles("active"), sets("active", RETITLE),
                              now("active", f"{WAITS} AND session IS NULL AND claim > 1")),
    "swap file, sent back":  ("  E", None, sets("pending", "relative_path = 'other.mp4'"),
                              now("pending", WAITS)),
    "pause":                 ("OM ", scoped(Pause, "pending"), sets("pending", "status = 'paused'"),
                              now("pending", "status = 'paused'")),
    "resume all":            ("OM ", sends(lambda _: Resume(scope="all")), sets("paused", GOES),
                              now("paused", GOES)),
    "cancel approved":       ("OM ", scoped(Cancel, "pending"),
                              sets("pending", "status = 'cancelled'"),
                              now("pending", "status = 'cancelled'")),
    "retry for upload":      ("OM ", retries("failed"), sets("failed", GOES), now("failed", GOES)),
    "retry for approval":    ("  E", sends(lambda _: Retry()), sets("failed", GOES),
                              now("failed", WAITS)),
    "revive the unapproved": ("   ", retries("cancelled"), sets("cancelled", GOES), now("cancelled", GOES)),
    "send back with a note": ("OM ", sends(lambda ids: SendBack(task_ids=[ids["pending"]], note="no")),
                              sets("pending", WAITS + """, problem = '{"code": "sent_back"}'"""),
                              "SELECT FROM team_audit WHERE deed = 'sent_back'"),
    "assign":                ("OM ", sends(lambda ids: Assign(task_ids=[ids["pending"]], name="editor")),
                              "SELECT team_assign(array_agg(id), 'editor') FROM tasks WHERE title ~ '^pend'",
                              "SELECT FROM team_clips WHERE assignee IS NOT NULL"),
    "edit a video":          ("OM ", retitles("completed"), JOB, HAS_JOB),
    "delete a video":        ("OM ", sends(lambda ids: DeleteVideos(task_ids=[ids["completed"]])),
                              JOB, HAS_JOB),
    "rewrite its record":    ("OM ", None, sets("completed", RETITLE), now("completed", IS_NEW)),
    "send it twice":         ("   ", None, sets("completed", GOES), now("completed", GOES)),
    "claim an upload":       ("OM ", None, sets("pending", "status = 'active'"),
                              now("pending", "status = 'active'")),
    "plant a session":       ("OM ", None, sets("pending", "session = 'x'"), now("pending", "session = 'x'")),
    "change a clip's channel": ("", None, sets("pending", f"channel_id = '{OTHER_CHANNEL}'"),
                              now("pending", f"channel_id = '{OTHER_CHANNEL}'")),
    "drop a clip's row":     ("   ", None, "DELETE FROM tasks", GONE("tasks WHERE product_name = 'pending'")),
    "forget an upload":      ("   ", None, "DELETE FROM upload_history",
                              GONE(f"upload_history WHERE channel_id = '{CHANNEL}'")),
    "lift a channel's hold": ("OM ", None, "DELETE FROM holds", GONE(f"holds WHERE scope = 'cap:{CHANNEL}'")),
    "reset the quota":       ("OMX", None, "UPDATE quota_use SET used = 0", GONE("quota_use WHERE used > 0")),
    "remove a template":     ("OMX", sends(lambda _: DeleteTemplate(name="ours")), "DELETE FROM templates",
                              GONE("templates")),
    "invite":                ("O  ", lambda world, _: world.team.invite("new", Role.OWNER, [CHANNEL]),
                              f"SELECT team_invite('new', 'owner', '{{{CHANNEL}}}', 'password')",
                              "SELECT FROM team_members WHERE name = 'new'"),
    "promote":               ("O  ", sends(lambda _: SetRole(name="editor", role="owner",
                              channel_ids=[CHANNEL])),
                              f"SELECT team_set_role('editor', 'owner', '{{{CHANNEL}}}')",
                              f"SELECT FROM team_roles WHERE role = 'owner' AND channel_id = '{CHANNEL}'"),
    "promote by hand":       ("   ", None, "UPDATE team_roles SET role = 'owner'",
                              "SELECT FROM team_roles WHERE role = 'owner' AND channel_id <> '*'"),
    "remove the last owner": ("   ", sends(lambda _: RemoveMember(name="owner")),
                              "SELECT team_remove('owner')",
                              GONE("team_members WHERE name = 'owner'")),
    "forge an author":       ("   ", None, "UPDATE team_clips SET queued_by = 'x'",
                              "SELECT FROM team_clips WHERE queued_by = 'x'"),
    "forge the audit":       ("   ", None, "SELECT team_record('x', NULL, NULL, 'x')",
                              "SELECT FROM team_audit WHERE deed = 'x'"),
    "alter the audit":       ("   ", None, "UPDATE team_audit SET deed = 'x'",
                              "SELECT FROM team_audit WHERE deed = 'x'"),
    "erase the audit":       ("   ", None, "DELETE FROM team_audit",
                              GONE("team_audit WHERE deed = 'approved'")),
    "make a table":          ("   ", None, "CREATE TABLE mine ()",
                              "SELECT FROM pg_class WHERE relname = 'mine'"),
}
# fmt: on


@pytest.fixture(scope="module")
def team(_server, tmp_path_factory):
    _server.start()
    url = _server.empty_database()
    with (
        closing(Agency(tmp_path_factory.mktemp("agency"), url)) as agency,
        psycopg.connect(_server.url(url.rpartition("/")[2], "postgres"), autocommit=True) as admin,
        ExitStack() as opened,
    ):
        people = {"O": agency.owner, "X": agency.hire("stranger", "manager", OTHER_CHANNEL)}
        people |= {letter: agency.hire(ROLES[letter], ROLES[letter]) for letter in "MEV"}
        ids = _fill(people, admin)
        links = {letter: opened.enter_context(psql(world)) for letter, world in people.items()}
        yield SimpleNamespace(people=people, links=links, ids=ids, admin=admin, reset=_snapshot(admin))


def _fill(people, admin):
    owner, editor, stranger = (people[letter] for letter in "OEX")
    owner.do(SaveTemplate(template=Template(name="ours", titles=["{product_name}"], description="")))
    owner.add(owner.product("completed"), channel=CHANNEL)
    stranger.add(stranger.product(SECRET, 2), channel=OTHER_CHANNEL)
    owner.finish()
    owner.restart()
    stranger.add(stranger.product(SECRET + "2"), channel=OTHER_CHANNEL)
    stranger.do(EditClips(task_ids=[task.id for task in stranger.tasks], change=Change(title=SECRET)))
    admin.execute("UPDATE jobs SET kind = 'comment' WHERE kind = 'edit'")
    for clip in CLIPS[1:]:
        editor.add(editor.product(clip), channel=CHANNEL)
    ids = {task.product_name: task.id for task in owner.tasks}
    marks = {clip.task_id: clip.mark for clip in owner.team.submissions()}
    owner.do(Approve(marks={ids[clip]: marks[ids[clip]] for clip in CLIPS[2:-1]}))
    admin.execute("UPDATE tasks SET status = product_name WHERE product_name = ANY (%s)", [list(CLIPS)])
    admin.execute(sets("active", "session = 'sealed', claim = 1"))
    problem = '{"code": "signed_out", "level": "error", "values": {}}'
    for channel in (CHANNEL, OTHER_CHANNEL):
        admin.execute("INSERT INTO holds VALUES (%s, %s)", [f"cap:{channel}", problem])
        admin.execute("INSERT INTO system_state VALUES (%s, '1')", [f"no_thumbnails:{channel}"])
        admin.execute("INSERT INTO playlists VALUES (%s, 'list', 'id', now())", [channel])
        admin.execute("INSERT INTO channel_affiliates VALUES (%s, '1')", [channel])
        admin.execute("INSERT INTO video_views VALUES (%s, 'id', 1, 1, now())", [channel])
    admin.execute(
        "INSERT INTO order_items VALUES ('1', 1, NULL, now(), true, 'pending', '1', '1', %s, '[]')", [SECRET]
    )
    return ids | {"mark": marks[ids["awaiting_approval"]]}


def _relations(admin, kinds="r"):
    query = """SELECT relname FROM pg_class
        WHERE relnamespace = 'public'::regnamespace AND strpos(%s, relkind::text) > 0"""
    return [name for (name,) in admin.execute(query, [kinds])]


def _snapshot(admin):
    """Returns what puts every row back."""
    tables = [name for name in _relations(admin) if name not in TURNS]
    admin.execute("SET session_replication_role = replica")
    admin.execute(";".join(f"CREATE TEMP TABLE kept_{name} AS TABLE {name}" for name in tables))
    back = (
        f"DELETE FROM {name}; INSERT INTO {name} OVERRIDING SYSTEM VALUE TABLE kept_{name}" for name in tables
    )
    script = ";".join(back)
    return lambda: admin.execute(script)


def _who_can(team, attempt, proof):
    able = set()
    for letter in ROLES:
        assert not team.admin.execute(proof).rowcount
        try:
            attempt(letter)
            able.update(letter if team.admin.execute(proof).rowcount else "")
        finally:
            team.reset()
    return able


@pytest.mark.parametrize("action", ACTIONS)
def test_only_these_roles_can(team, action):
    who, through_app, statement, proof = ACTIONS[action]

    def in_sql(letter):
        try:
            team.links[letter].execute(statement)
        except psycopg.Error as error:
            if not refusal_for(error):
                raise

    def in_app(letter):
        world = team.people[letter]
        with suppress(Refusal):
            through_app(world, team.ids)
        assert world.app.queries.dead_letters() == []

    assert _who_can(team, in_sql, proof) == set(who) - {" "}
    if through_app:
        assert _who_can(team, in_app, proof) == set(who) - {" "}


def _all_that_is_seen(team, letter):
    seen = {}
    with psql(team.people[letter]) as link:
        for name in _relations(team.admin, "rv"):
            with suppress(psycopg.errors.InsufficientPrivilege):
                seen[name] = "\n".join(
                    row for (row,) in link.execute(f"SELECT to_jsonb(t)::text FROM {name} t")
                )
    return seen


@pytest.mark.parametrize("letter", "MEV")
def test_no_table_tells_of_another_client(team, letter):
    theirs = f"""SELECT unnest(ARRAY[id, batch_id, fingerprint, video_id])
        FROM tasks WHERE channel_id = '{OTHER_CHANNEL}'
        UNION SELECT login FROM team_members WHERE name = 'stranger'"""
    signs = [SECRET, OTHER_CHANNEL, "stranger", *(sign for (sign,) in team.admin.execute(theirs) if sign)]

    def telling(seen):
        return {name for name, rows in seen.items() if any(sign in rows for sign in signs)}

    assert telling(_all_that_is_seen(team, letter)) == set()
    assert len(telling(_all_that_is_seen(team, "O"))) > 20


def test_a_viewer_reads_reports_and_no_drafts(team):
    viewer = team.people["V"]
    assert sorted(viewer.statuses) == ["completed", "failed"]
    week = viewer.app.service(ReportsService).current(Unit.WEEK)
    assert len(viewer.app.service(ReportsService).read(week, None, None).clips) == 2
    report = viewer.team.report(week)
    assert [(client.channel_id, client.uploaded) for client in report.clients] == [(CHANNEL, 1)]
    assert (report.people, viewer.team.audit()) == ((), [])
    assert [member.name for member in viewer.team.members()] == ["viewer"]


def test_a_viewer_writes_to_no_table(team):
    before = _all_that_is_seen(team, "O")
    first_column = "SELECT attname FROM pg_attribute WHERE attrelid = %s::regclass AND attnum > 0"
    with psql(team.people["V"]) as link:
        for name in set(_relations(team.admin)) - TURNS:
            rows = team.admin.execute(f"SELECT to_json(t)::text FROM {name} t LIMIT 1").fetchall()
            columns = team.admin.execute(first_column, [name])
            for statement, values in (
                (f"DELETE FROM {name}", None),
                (f"TRUNCATE {name} CASCADE", None),
                *((f'UPDATE {name} SET "{column}" = DEFAULT', None) for (column,) in columns),
                *(
                    (
                        f"INSERT INTO {name} OVERRIDING SYSTEM VALUE "
                        f"SELECT * FROM json_populate_record(NULL::{name}, %s)",
                        row,
                    )
                    for row in rows
                ),
            ):
                with suppress(psycopg.errors.InsufficientPrivilege):
                    assert link.execute(statement, values).rowcount == 0, statement
    assert _all_that_is_seen(team, "O") == before


def test_only_publishers_get_a_channels_key(team):
    def keys(letter, channel):
        with psql(team.people[letter]) as link:
            return link.execute("SELECT team_channel_keys(%s)", [channel]).fetchone()[0]

    assert {letter for letter in ROLES if keys(letter, CHANNEL)} == {"O", "M"}
    assert keys("O", CHANNEL) == keys("M", CHANNEL) != keys("X", OTHER_CHANNEL)
    assert "team_secrets" not in _all_that_is_seen(team, "O")


def test_no_token_reaches_the_database(team):
    logins = team.people["O"].team._context.logins
    everything = "".join(_all_that_is_seen(team, "O").values())
    assert logins.refresh_token(CHANNEL) not in everything
    assert logins.client().client_secret not in everything


def test_every_table_has_a_policy_and_every_view_and_function_is_safe(team):
    unguarded = """SELECT relname FROM pg_class WHERE relnamespace = 'public'::regnamespace AND CASE relkind
        WHEN 'r' THEN NOT (relrowsecurity AND EXISTS (SELECT FROM pg_policy WHERE polrelid = pg_class.oid))
        WHEN 'v' THEN coalesce(reloptions::text, '') NOT LIKE '%security_invoker=true%' END
        UNION SELECT proname FROM pg_proc WHERE pronamespace = 'public'::regnamespace AND prosecdef
            AND coalesce(proconfig::text, '') NOT LIKE '%search_path=%pg_temp%'"""
    assert team.admin.execute(unguarded).fetchall() == []
