import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from clipferry.domain.problems import Refusal
from clipferry.domain.text.template_library import Template
from clipferry.features.earnings.commands import ImportOrders
from clipferry.features.earnings.service import EarningsService
from clipferry.features.products.service import ProductsService
from clipferry.features.queueing.commands import Resume
from clipferry.features.recovery import backup_file, transfer
from clipferry.features.recovery.commands import ExportBackup, ImportBackup
from clipferry.features.templates.commands import SaveTemplate
from clipferry.features.templates.service import TemplatesService
from clipferry.practice.faults import LoseReply, Reset
from clipferry.store.sqlite.exporting import LEFT_BEHIND
from clipferry.store.sqlite.merging import MERGED
from clipferry.store.tables.full_schema import schema
from tests.support.world import QUICK, SteppedWorld

REPORT = Path(__file__).parent.parent / "samples" / "shopee" / "report-th.csv"
NUMBERED = {"title": "{product_name} #{link_number} ({video_number})", "privacy": "public"}
MANIFEST, DATABASE = "clipferry-backup.json", "clipferry.db"


@pytest.fixture
def new(stepped, tmp_path, prepare_home, monkeypatch):
    """Another computer, not signed in."""
    monkeypatch.setattr("platformdirs.user_documents_path", lambda: tmp_path / "new" / "Documents")
    monkeypatch.setattr(transfer, "usual_places", lambda: [tmp_path / "new" / "Documents"])
    world = SteppedWorld(tmp_path / "new", stepped.clock, stepped.server)
    prepare_home(world.home)
    world.open()
    world.set(QUICK)
    yield world
    world.close()


@pytest.fixture
def file(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick" / "สำรอง.zip"


def members(file):
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write(file, content):
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for name, data in content.items():
            archive.writestr(name, data)


def with_sql(content, folder, *statements):
    (copy := folder / "changed.db").write_bytes(content[DATABASE])
    with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
        for statement in statements:
            connection.execute(statement)
    return content | {DATABASE: copy.read_bytes()}


def with_manifest(content, **values):
    return content | {MANIFEST: json.dumps(json.loads(content[MANIFEST]) | values)}


def as_from_windows(file, root, folder):
    windows, content = "D:\\ร้าน\\", members(file)
    products = json.loads(content[MANIFEST])["products"]
    products = [each | {"folder": windows + Path(each["folder"]).name} for each in products]
    moved = f"'{windows}' || substr({{0}}, {len(str(root)) + 2})"
    statements = (
        f"UPDATE {t} SET {c} = {moved.format(c)}" for t, c in (("tasks", "root"), ("product_folders", "path"))
    )
    write(file, with_sql(with_manifest(content, products=products), folder, *statements))


def numbers(world):
    return world.app.service(ProductsService).link_numbers()


def test_every_table_is_carried_or_left_on_purpose():
    derived = {"task_list", "task_tallies"}
    assert {table.name for table in MERGED} | {*LEFT_BEHIND} | derived == set(schema.tables)


def test_everything_arrives_from_windows_and_nothing_is_posted_twice(stepped, new, file, tmp_path):
    old = stepped
    old.set({"shopee.affiliate_id": "153", "defaults.made_for_kids": False})
    old.do(SaveTemplate(template=Template(name="ของฉัน", titles=("{short_name}",), description="ดี")))
    old.do(ImportOrders(file=REPORT))
    old.queue("พัดลม", youtube=NUMBERED)
    old.queue("lamp", youtube=NUMBERED)
    old.finish()
    old.queue("fryer", clips=2, youtube=NUMBERED)
    assert old.do(ExportBackup(file=file))["uploaded"] == 2
    # The old computer goes on after the file is saved.
    old.finish()
    as_from_windows(file, tmp_path / "products", tmp_path)
    (shop := new.folder / "Documents" / "shop").mkdir(parents=True)
    for name, renamed in (("พัดลม", "fan, renamed"), ("fryer", "fryer")):
        shutil.move(tmp_path / "products" / name, shop / renamed)

    result = new.do(ImportBackup(file=file))
    assert (result["uploaded"], result["queued"], len(result["found"])) == (2, 2, 2)
    assert result["made"] == [str(new.folder / "Documents" / "Clipferry" / "lamp")]
    new.restart()
    assert new.app.queries.notices() == []
    new.connect()
    assert numbers(new) == numbers(old) == {"พัดลม": 1, "lamp": 2, "fryer": 3}
    assert new.app.settings.shopee.affiliate_id == "153"
    assert "ของฉัน" in [each.name for each in new.app.service(TemplatesService).all()]
    assert (
        new.app.service(EarningsService).summary().order_hours
        == old.app.service(EarningsService).summary().order_hours
    )
    assert new.statuses == ["completed", "completed", "paused", "paused"]
    assert not any(clip.will_upload for clip in new.preview(shop / "fan, renamed"))

    again = new.do(ImportBackup(file=file, places=(tmp_path / "products",)))
    assert (again["uploaded"], again["queued"], again["made"]) == (0, 0, [])
    assert {*new.app.service(ProductsService).folders()} == {*shop.iterdir(), tmp_path / "products" / "lamp"}
    new.do(Resume(scope="all"))
    new.finish()
    new.assert_each_arrived_once()


def test_it_joins_what_the_new_computer_has(stepped, new, file, tmp_path):
    fan = stepped.queue("fan", youtube=NUMBERED)
    stepped.finish()
    stepped.do(ExportBackup(file=file))
    new.connect()
    new.queue("mat", youtube=NUMBERED)
    new.add(fan)

    result = new.do(ImportBackup(file=file))
    assert [each["code"] for each in result["problems"]] == ["links_renumbered"]
    assert numbers(new) == {"fan": 1, "mat": 2}
    assert (new.tasks[0].metadata.title, new.statuses[0]) == ("mat #2 (1)", "paused")
    new.do(Resume(scope="all"))
    new.finish()
    new.assert_each_arrived_once()
    assert len(new.home.database.with_name("receipts.jsonl").read_text("utf-8").split("\n")[1:]) == 2


def test_it_holds_no_secret_and_a_lost_reply_is_not_sent_again(stepped, new, file):
    old = stepped
    old.server.faults.add("upload.send", LoseReply())
    old.server.faults.add("upload.query", Reset())
    old.queue(
        "fan",
        platforms={"tiktok": {"access_token": "SECRET-1"}},
        notify="SECRET-5",
        videos={"secret recipe": {"skip": True}},
    )
    old.step()
    with old.app.services.context.database.write() as tx:
        (sealed,) = tx.connection.exec_driver_sql("SELECT session FROM tasks WHERE final_sent").one()
        for number, content in enumerate(("SECRET-2", "SECRET-3" * 2000)):
            row = (str(number), json.dumps(content))
            tx.connection.exec_driver_sql(
                "INSERT INTO messages VALUES (?, 'x', '2030-01-01', 1, '', ?, '')", row
            )
        tx.connection.exec_driver_sql("DELETE FROM messages WHERE id = '1'")
    settings = json.loads(old.home.settings.read_bytes()) | {"proxy": "http://me:SECRET-4@127.0.0.1"}
    old.home.settings.write_text(json.dumps(settings))
    old.do(ExportBackup(file=file))
    content = b"".join(members(file).values())
    client = json.loads(old.client_file().read_bytes())["installed"]
    assert [each for each in (b"SECRET", sealed, client["client_secret"].encode()) if each in content] == []
    assert b"secret recipe" in content
    assert not list(old.home.folder.glob("transfer-*"))

    new.connect()
    new.do(ImportBackup(file=file))
    new.do(Resume(scope="all"))
    new.finish()
    new.assert_each_arrived_once()


def test_a_bad_file_is_refused_and_changes_nothing(stepped, new, file, tmp_path, monkeypatch):
    stepped.queue("fan")
    stepped.do(ExportBackup(file=file))
    whole, content = file.read_bytes(), members(file)
    shutil.rmtree(tmp_path / "products")

    def refusal(given):
        file.write_bytes(given) if isinstance(given, bytes) else write(file, given)
        with pytest.raises(Refusal) as refused:
            new.do(ImportBackup(file=file))
        return refused.value.problem.code

    damaged = [
        b"",
        whole[:-100],
        whole[:3000] + bytes(50) + whole[3050:],
        {"photo.jpg": b"x"},
        content | {MANIFEST: "[]"},
        content | {DATABASE: b""},
        content | {DATABASE: b"not a database" * 100},
        with_sql(content, tmp_path, "DROP TABLE link_numbers"),
        with_sql(content, tmp_path, "UPDATE alembic_version SET version_num = '0000'"),
    ]
    assert [refusal(each) for each in damaged] == ["not_a_backup_file"] * len(damaged)
    newer = with_sql(content, tmp_path, "UPDATE alembic_version SET version_num = '9999'")
    for each in (newer, with_manifest(content, format=2), with_manifest(content, version="99.0.0")):
        assert refusal(each) == "data_too_new"
    assert refusal(with_manifest(content, is_practice=True)) == "backup_of_other_mode"
    monkeypatch.setitem(backup_file._LIMITS, DATABASE, 1000)
    assert refusal(content) == "backup_file_too_large"
    assert (new.tasks, (new.folder / "Documents").exists()) == ([], False)
    with pytest.raises(Refusal, match="backup_in_data_folder"):
        stepped.do(ExportBackup(file=stepped.home.database))
