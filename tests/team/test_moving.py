from contextlib import closing

import pytest
from sqlalchemy import select

from benchmarks.crowd import fill
from clipferry.domain.editing.change import Change
from clipferry.domain.problems import Refusal, data
from clipferry.domain.queue.gate import Wait
from clipferry.domain.queue.listing import Listing
from clipferry.domain.queue.tasks import Status
from clipferry.domain.text.template_library import Template
from clipferry.features.earnings.commands import FetchViews, ImportOrders
from clipferry.features.editing.commands import EditClips
from clipferry.features.products.commands import AddProducts, TickStudioStep
from clipferry.features.products.model import StudioStep
from clipferry.features.team.repository.data_import import COPIED, move
from clipferry.features.team.service import TeamService
from clipferry.features.templates.commands import SaveTemplate, SetAffiliateId
from clipferry.features.watching.commands import AddWatch, LeaveStale
from clipferry.features.watching.model import WatchOptions
from clipferry.store.open_database import membership_of
from clipferry.store.repositories.link_numbers import LinkNumbers
from clipferry.store.tables.full_schema import schema
from clipferry.store.tables.listing import task_list, task_tallies
from clipferry.store.tables.queue import jobs, messages, system_state
from tests.support.orders import write_report
from tests.support.world import CHANNEL, SteppedWorld

NOT_COPIED = {"task_list", "task_tallies", "machine_state", "known_files", "webhooks", "webhook_deliveries"}


def reseal(channel_id, task_id, sealed):
    return b"team:" + sealed


def contents(database, tables):
    with database.read() as tx:
        return {
            table.name: sorted(map(repr, tx.connection.execute(select(*_compared(table)))))
            for table in tables
        }


def _compared(table):
    """A team's list packs its `names`."""
    own = {"machine", "session", "names", *(["id"] if table.name == "logs" else [])}
    return [column for column in table.c if column.name not in own]


@pytest.fixture
def seller(machine):
    """Has a row in every table."""
    world = machine("seller", kind=SteppedWorld)
    world.connect()
    folder = world.queue(clips=2, youtube={"playlist": "ของใช้", "privacy": "public"})
    world.finish()
    sent = world.tasks[0]
    for command in (
        FetchViews(),
        ImportOrders(file=write_report(world.folder / "orders.csv", {"name": "สบู่"})),
        SaveTemplate(template=Template(name="ของฉัน", titles=("{product_name}",), description="ดี")),
        SetAffiliateId(channel_id=CHANNEL, affiliate_id="12345678901"),
        AddProducts(folder=folder),
        TickStudioStep(video_id=sent.video_id, step=next(iter(StudioStep)), is_done=True),
        AddWatch(
            folder=world.product("watched").parent,
            terms=WatchOptions(channel=CHANNEL, privacy="private", made_for_kids=False),
        ),
        LeaveStale(signatures={sent.id: "signature"}),
        EditClips(task_ids=(sent.id,), change=Change(title="ชื่อใหม่")),
    ):
        world.do(command)
    with world.app.services.context.database.write() as tx:
        tx.using(LinkNumbers).assign("fan")
        tx.holds.put(f"cap:{CHANNEL}x", Wait(data.IN_USE(), None))
        tx.state.add_notice(data.IN_USE())
    return world


def test_every_table_arrives_whole_or_none_does(seller, team_url):
    own = seller.app.services.context.database
    with own.write() as tx:
        tx.tasks.update(seller.tasks[1].id, status=Status.PAUSED, session=b"half", bytes_sent=7)
    assert set(schema.tables) - NOT_COPIED == {table.name for table in COPIED}
    tables = [*set(COPIED) - {system_state}, task_list, task_tallies]
    before, channels = contents(own, tables), seller.app.queries.channels()
    assert [name for name, rows in before.items() if not rows] == []

    with closing(membership_of(seller.home).open(team_url, seller.clock)) as team:
        with pytest.raises(ZeroDivisionError), team.write() as tx:
            move(own, tx, lambda *_: 1 / 0)
        assert not any(contents(team, tables).values())
        with team.write() as tx:
            assert move(own, tx, reseal) == 2
        assert contents(team, tables) == before
        assert contents(own, set(tables) - {jobs}).items() <= before.items()
        with team.read() as tx, own.read() as mine:
            assert tx.tasks.get(seller.tasks[1].id).session == b"team:half"
            for key in ("pace", "project", "worked_at"):
                assert tx.state.get(key) == mine.state.get(key)
            assert tx.state.notices() == mine.state.notices() != []
        with pytest.raises(Refusal, match="already_in_team"), team.write() as tx:
            move(own, tx, reseal)

    membership_of(seller.home).join(team_url)
    seller.restart()
    assert seller.app.queries.listed_count(Listing(text="พัดลม")) == 2
    assert [channel.id for channel in seller.app.queries.channels()] == [channel.id for channel in channels]


def test_making_a_team_brings_every_table_along_under_the_owners_own_login(seller, empty_url):
    tables = [*set(COPIED) - {system_state, messages}, task_list, task_tallies]
    before = contents(seller.app.services.context.database, tables)
    assert seller.app.service(TeamService).create(empty_url, "เจ้าของ") == 2
    seller.restart()
    assert contents(seller.app.services.context.database, tables) == before
    assert [channel.signed_in for channel in seller.app.queries.channels()] == [True]


def test_a_move_into_a_busy_team_goes_on_and_the_kept_file_sends_nothing_twice(seller, team_url):
    own, membership = seller.app.services.context.database, membership_of(seller.home)
    seller.queue("lamp")
    with closing(membership.open(team_url, seller.clock)) as team:
        fill(team, 3, [CHANNEL], {Status.CANCELLED: 1})
        with team.write() as tx:
            tx.using(LinkNumbers).assign("another product")
            move(own, tx, reseal)
    membership.join(team_url)
    seller.restart()
    notices = {notice.code: notice.values for notice in seller.app.queries.notices()}
    assert notices["team_kept_its_own"]["count"] >= 1
    seller.finish()
    assert seller.statuses == ["cancelled"] * 3 + ["completed"] * 3
    assert seller.server.videos[0].resource["snippet"]["title"] == "ชื่อใหม่"

    membership.leave()
    seller.restart()
    seller.finish()
    assert (seller.statuses, len(seller.server.videos)) == (["completed"] * 3, 3)
