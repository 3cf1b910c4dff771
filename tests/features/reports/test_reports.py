import csv

from sqlalchemy import delete, update

from clipferry.domain.scheduling.period import Unit
from clipferry.features.queueing.commands import Retry
from clipferry.features.reports.service import ReportsService
from clipferry.practice.faults import Refuse
from clipferry.store.tables.queue import logs, tasks, upload_history
from tests.features.reports.reading import lines_of
from tests.support.world import CHANNEL, OTHER_CHANNEL


def change(world, statement):
    with world.app.services.context.database.write() as tx:
        tx.connection.execute(statement)


def counts(groups):
    return {group.name or group.key: group.tally[:2] for group in groups}


def test_a_week_of_uploads_is_counted_exported_and_mended(stepped, tmp_path):
    desk = stepped.app.service(ReportsService)
    stepped.set({"retry.max_attempts": 2, "workers": 1})
    stepped.queue("น้ำดื่ม 🔥", clips=3)
    stepped.server.faults.add("upload.send", Refuse(500), times=3)
    stepped.finish()
    stepped.connect(OTHER_CHANNEL)
    stepped.clock.advance(hours=14, minutes=30)  # Past midnight in Bangkok, but not in UTC.
    stepped.add(stepped.product("=1+1"), channel=OTHER_CHANNEL)
    stepped.finish()
    change(stepped, update(upload_history).values(size=6000, speed_bps=0))
    change(stepped, update(upload_history).filter_by(channel_id=CHANNEL).values(speed_bps=50))

    week = desk.current(Unit.WEEK)
    report = desk.read(week)
    assert [tally[:2] for _, tally in report.timeline] == [(2, 1), (1, 0), *[(0, 0)] * 5]
    assert counts(report.channels) == {CHANNEL: (2, 1), OTHER_CHANNEL: (1, 0)}
    assert counts(report.products) == {"น้ำดื่ม 🔥": (2, 1), "=1+1": (1, 0)}
    total = report.total
    assert (total.success_rate, total.average_seconds, total.average_speed) == (0.75, 120, 50)
    (failed,) = (task for task in stepped.tasks if task.status == "failed")
    kinds = {kind.example.code: kind for kind in report.errors}
    assert kinds.keys() == {"server_busy", "gave_up"}
    assert kinds["server_busy"].failed == 0
    assert kinds["gave_up"][1:] == (1, 1, [failed.metadata.title])
    assert [clip.at for clip in report.clips] == sorted(clip.at for clip in report.clips)
    elsewhere = desk.read(week, OTHER_CHANNEL)
    assert (len(elsewhere.clips), elsewhere.total.clips, elsewhere.errors) == (1, 1, [])
    today = desk.read(desk.current(Unit.DAY))
    assert (today.timeline[0][1].uploaded, today.total.clips, today.uploaded_before) == (1, 1, 2)

    desk.export(week, None, tmp_path / "week.CSV")
    with (tmp_path / "week.CSV").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["Name of the product"] for row in rows] == [*["น้ำดื่ม 🔥"] * 3, "'=1+1"]
    assert rows[-1]["Time"].startswith("2030-01-08 00:3")
    assert [row["Status"] for row in rows if "Press Retry" in row["Recommended action"]] == ["Failed"]

    stepped.set({"language": "th"})
    desk.export(week, None, tmp_path / "week.pdf")
    lines = lines_of((tmp_path / "week.pdf").read_bytes())
    assert {"7 ม.ค. 2573 – 13 ม.ค. 2573", "น้ำดื่ม", "75%", "2.0 นาที", "ยังอัปโหลดไม่สำเร็จ 1 คลิป"} <= set(lines)
    assert sum(line.startswith("https://youtu.be/") for line in lines) == 3

    change(stepped, delete(logs))
    assert [(kind.example.code, kind.failed) for kind in desk.read(week).errors] == [("gave_up", 1)]
    stepped.do(Retry())
    stepped.finish()
    assert desk.read(week).total[:2] == (4, 0)

    change(stepped, delete(tasks))
    digest = desk.digest(desk.read(week, most_clips=1), most_products=5)
    assert [share[:2] for share in digest.tables[1].shares] == [("ไม่ทราบสินค้า", 4)]
    assert "3" in digest.more_entries
    assert desk.read(week.turned(1)).total.success_rate is None
