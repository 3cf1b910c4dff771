"""What the machines of a team share, and what each keeps for itself."""

import shutil
from contextlib import closing

import pytest

from clipferry.bus.envelope import Message
from clipferry.domain.problems import data
from clipferry.domain.queue.listing import Listing
from clipferry.domain.roles import Role
from clipferry.domain.scheduling.period import Unit
from clipferry.domain.text.template_library import Template
from clipferry.features.earnings.commands import ImportOrders
from clipferry.features.earnings.service import EarningsService
from clipferry.features.products.commands import AddProducts, ChoosePlace, ForgetProduct
from clipferry.features.products.service import ProductsService
from clipferry.features.recovery.commands import DismissNotice
from clipferry.features.reports.service import ReportsService
from clipferry.features.settings.service import SettingsService
from clipferry.features.team.commands import SetDrive
from clipferry.features.team.service import TeamService
from clipferry.features.templates.commands import SaveTemplate
from clipferry.features.watching.commands import AddWatch
from clipferry.features.watching.model import WatchOptions
from clipferry.features.watching.repository import Watches
from tests.support.orders import write_report
from tests.support.videos import make_product
from tests.support.world import CHANNEL, OTHER_CHANNEL, SteppedWorld, codes
from tests.team.agency import Agency, approve_all


@pytest.fixture
def other(stepped, machine, team_url):
    return machine("other", team_url, stepped, SteppedWorld)


def test_paths_and_notices_are_a_machines_own_and_templates_are_the_teams(stepped, other):
    folder = stepped.product()
    watch = AddWatch(
        folder=folder, terms=WatchOptions(channel=CHANNEL, privacy="private", made_for_kids=False)
    )
    template = Template(name="ของทีม", titles=("{product_name}",), description="ดี")
    for command in (watch, AddProducts(folder=folder), SaveTemplate(template=template)):
        stepped.do(command)
    stepped.do(ChoosePlace(place="products", folder=folder))
    with stepped.app.services.context.database.write() as tx:
        tx.state.add_notice(data.IN_USE())
        tx.messages.bury(Message.of(watch, "ui", tx.now), "crash")

    with other.app.services.context.database.read() as tx:
        assert tx.using(Watches).all() == tx.state.notices() == []
    assert (stepped.app.service(ProductsService).folders(), other.app.service(ProductsService).folders()) == (
        [folder],
        [],
    )
    assert (
        stepped.app.service(ProductsService).products_place()
        == folder
        != other.app.service(ProductsService).products_place()
    )
    assert other.app.service(SettingsService).all().library.find("ของทีม") == template
    assert (len(stepped.app.queries.dead_letters()), other.app.queries.dead_letters()) == (1, [])
    other.do(watch)
    other.do(DismissNotice(code="in_use"))
    assert stepped.app.queries.notices() == [data.IN_USE()]


def test_products_on_a_shared_drive_are_seen_at_each_machines_own_path(stepped, other, tmp_path):
    early, listed, queued = (stepped.product(name) for name in ("early", "listed", "queued"))
    stepped.do(AddProducts(folder=early))
    stepped.do(SetDrive(name="NAS", folder=early.parent))
    stepped.do(AddProducts(folder=listed))
    stepped.add(queued)
    stepped.do(AddProducts(folder=make_product(tmp_path / "desktop", "private", ["clip1.mp4"], None)))
    assert other.app.service(ProductsService).folders() == []

    mounted = shutil.copytree(early.parent, tmp_path / "Z")
    other.do(SetDrive(name="NAS", folder=mounted))
    assert other.app.service(ProductsService).folders() == [
        mounted / name for name in ("early", "listed", "queued")
    ]
    other.do(ForgetProduct(folder=mounted / "listed"))
    assert (
        len(other.app.service(ProductsService).folders()),
        len(stepped.app.service(ProductsService).folders()),
    ) == (2, 4)


def test_a_member_sees_no_product_of_another_client(tmp_path, empty_url):
    with closing(Agency(tmp_path, empty_url)) as agency:
        owner, ann, bo = agency.owner, agency.hire("ann", "editor"), agency.hire("bo", "editor")
        rival = agency.hire("rival", "editor", OTHER_CHANNEL)
        queued, prepared = owner.product("queued"), owner.product("prepared")
        for member in (owner, ann, bo, rival):
            member.do(SetDrive(name="NAS", folder=queued.parent))
        owner.add(queued, channel=CHANNEL)
        ann.do(AddProducts(folder=prepared))
        assert (
            owner.app.service(ProductsService).folders()
            == bo.app.service(ProductsService).folders()
            == [prepared, queued]
        )
        assert rival.app.service(ProductsService).folders() == []


def test_text_that_postgresql_cannot_hold_or_might_misread_stays_text(stepped):
    odd = "a\0b \\u0000 100% %(x)s $1 '; -- 🔥"
    stepped.queue()
    with stepped.app.services.context.database.write() as tx:
        changed = stepped.task.metadata.model_copy(update={"title": odd, "description": odd})
        tx.tasks.update_many({stepped.task.id: {"metadata": changed}, "gone": {"metadata": changed}})
    assert stepped.task.metadata.description == odd.replace("\0", "\ufffd")
    assert stepped.app.queries.listed_count(Listing(text="%(x)s $1 ';")) == 1
    assert stepped.app.queries.listed_count(Listing(text="\0\0\0\0x%x")) == 0

    report = write_report(stepped.folder / "orders.csv", {"name": odd[2:]}, {"order": "2", "baht": "0.10"})
    stepped.do(ImportOrders(file=report))
    assert f"{stepped.app.service(EarningsService).summary().total.confirmed:.5f}" == "10.10000"
    stepped.finish()
    reports = stepped.app.service(ReportsService)
    assert type(reports.read(reports.current(Unit.DAY)).total.size) is int
    assert type(stepped.app.queries.summary(stepped.clock()).bytes_total) is int


def test_an_editor_queues_for_a_channel_that_nobody_has_connected_yet(empty_url, machine):
    owner = machine("owner")
    owner.app.service(TeamService).create(empty_url, "owner")
    owner.restart()
    editor = machine("editor", beside=owner)
    editor.app.service(TeamService).join(owner.app.service(TeamService).invite("Noi", Role.EDITOR, [CHANNEL]))
    editor.restart()
    folder = editor.product()
    assert editor.add(folder, channel=CHANNEL + "x")["queued"] == []
    editor.add(folder, channel=CHANNEL)
    assert approve_all(owner)["changed"] == 1
    owner.finish()
    assert (owner.task.status, codes(owner.task)) == ("pending", ["nobody_signed_in"])
    owner.connect(CHANNEL)
    owner.finish()
    owner.assert_each_arrived_once()
