"""What a member does in psql stops nobody else, and tells of no other client's files."""

import json

import psycopg
import pytest

from clipferry.domain.queue.listing import Listing
from clipferry.domain.scheduling.period import Unit
from clipferry.features.queueing.commands import Cancel, Retry
from clipferry.features.reports.service import ReportsService
from clipferry.features.team.commands import SendBack
from clipferry.features.webhooks.commands import AddWebhook
from clipferry.features.webhooks.service import WebhooksService
from tests.support.receiver import Receiver
from tests.support.world import CHANNEL, OTHER_CHANNEL, codes, wait_until
from tests.team.agency import approve_all, psql

NONSENSE = (
    "recipe = '[]'",
    "extras = '7'",
    "extras = (repeat('[', 2000) || repeat(']', 2000))::json",
    "recipe = repeat('9', 5000)::json",
    """metadata = '{"title": "x", "privacy": "secret"}'""",
    """metadata = '{"title": "x", "publish_at": "2030-01-01T00:00:00"}'""",
    """recipe = recipe::jsonb || '{"timezone": "Nowhere"}'""",
)
BEYOND_THE_APP = (
    {"kind": "film"},
    {"due_at": "infinity"},
    {"created_at": "12000-01-01"},
    {"duration_s": "NaN"},
    {"size": 2**63 - 1},
    {"serial": 2**63 - 1},
)
COPY = "INSERT INTO tasks SELECT (jsonb_populate_record(tasks, %s)).* FROM tasks LIMIT 1"


def test_an_unreadable_clip_stops_no_list_and_no_upload(agency):
    owner, editor = agency.owner, agency.hire("Noi", "editor")
    folder = editor.product("spoilt", len(NONSENSE))
    editor.add(folder, channel=CHANNEL)
    with psql(editor) as sql:
        fresh = {"id": "by hand", "serial": 99, "copy": 9}
        for values in BEYOND_THE_APP:
            with pytest.raises((psycopg.errors.CheckViolation, psycopg.errors.InsufficientPrivilege)):
                sql.execute(COPY, [json.dumps(fresh | values)])
        for number, change in enumerate(NONSENSE, 1):
            sql.execute(f"UPDATE tasks SET {change} WHERE video_number = {number}")
        sql.execute(COPY, [json.dumps(fresh | {"fingerprint": "none", "metadata": {"title": 1}})])
    spoilt = len(NONSENSE) + 1

    editor.add(editor.product("sound"), channel=CHANNEL)
    assert [codes(task) for task in owner.tasks] == [["unreadable_clip"]] * spoilt + [[]]
    assert [task.product_name for task in owner.app.queries.listed(Listing(text="sound"))] == ["sound"]
    assert [each["problem"]["code"] for each in approve_all(owner)["refused"]] == ["unreadable_clip"] * spoilt
    with psql(owner) as sql:
        sql.execute("UPDATE tasks SET status = 'pending' WHERE recipe::text = '[]'")
    owner.finish()
    assert (owner.statuses[0], owner.statuses[-1], len(owner.server.videos)) == ("failed", "completed", 1)
    assert (
        len(
            owner.app.service(ReportsService)
            .read(owner.app.service(ReportsService).current(Unit.WEEK), None, None)
            .clips
        )
        == 2
    )

    owner.do(Cancel(scope="all"))
    editor.add(folder, channel=CHANNEL)
    assert approve_all(owner) == {"changed": len(NONSENSE), "refused": []}


def test_a_product_code_gives_away_no_fingerprint(agency):
    owner, editor = agency.owner, agency.hire("Noi", "editor")
    folder = owner.product("fan", 2)
    owner.add(folder, channel=OTHER_CHANNEL)
    with psql(owner) as sql:
        (key,) = sql.execute("SELECT DISTINCT product_key FROM tasks").fetchone()
    with psql(editor) as sql:
        told = sql.execute("SELECT fingerprint FROM team_clip_numbers(%s, '{}') ORDER BY 1", [[key]])
        assert told.fetchall() == [("#1",), ("#2",)]
        assert sql.execute("SHOW idle_in_transaction_session_timeout").fetchone() == ("10s",)

    (folder / "clip1.mp4").unlink()
    editor.add(folder, channel=CHANNEL)
    editor.add(editor.product("fan", ["another.mp4"]), channel=CHANNEL)
    assert [task.video_number for task in editor.tasks] == [2, 3]


def test_a_waiting_clip_calls_on_whoever_can_move_it(agency):
    owner, editor = agency.owner, agency.hire("Noi", "editor")
    stranger = agency.hire("Lek", "manager", OTHER_CHANNEL)

    def heard(world, receiver):
        wait_until(
            lambda: (
                world.app.service(WebhooksService).finish()
                or not world.app.service(WebhooksService).all()[0].waiting
            )
        )
        assert set(receiver.types) <= {"needs_you"}
        return [each.json["data"]["problem"]["code"] for each in receiver.received]

    with Receiver() as owners, Receiver() as editors, Receiver() as strangers:
        for world, receiver in ((owner, owners), (editor, editors), (stranger, strangers)):
            world.do(AddWebhook(url=receiver.url))
        editor.add(editor.product(), channel=CHANNEL)
        owner.do(SendBack(task_ids=[owner.task.id], note="shorter"))
        editor.do(Retry(task_ids=[editor.task.id]))
        assert heard(owner, owners) == ["awaits_approval"] * 2
        assert heard(editor, editors) == ["sent_back"]
        assert heard(stranger, strangers) == []
