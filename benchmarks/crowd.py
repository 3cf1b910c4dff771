"""Fills a data folder with any number of lifelike tasks: `python -m benchmarks.crowd FOLDER 100000`."""

import atexit
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import datetime, timedelta
from functools import cache
from itertools import groupby
from pathlib import Path
from random import Random
from uuid import UUID

from sqlalchemy import insert

from clipferry.data_dir import DataDir
from clipferry.domain.channel import Channel
from clipferry.domain.clips.clip import Kind
from clipferry.domain.clips.extras import Extras
from clipferry.domain.clips.metadata import Metadata, Privacy
from clipferry.domain.clock import system_clock
from clipferry.domain.planning.recipe import Recipe
from clipferry.domain.problems import uploads
from clipferry.domain.queue.tasks import Status
from clipferry.practice.identity import CHANNELS
from clipferry.store.database import Database
from clipferry.store.repositories.tasks import Task
from clipferry.store.sqlite.database import SqliteDatabase
from clipferry.store.tables.queue import upload_history
from tests.support.data_folders import forget_location

MIXED = {Status.PENDING: 60, Status.COMPLETED: 35, Status.PAUSED: 2, Status.CANCELLED: 2, Status.FAILED: 1}
_PER_PRODUCT, _PER_BATCH = 20, 1000
_THINGS = (
    "พัดลมพกพา",
    "แก้วเก็บความเย็น",
    "หูฟังไร้สาย",
    "น้ำยาซักผ้า",
    "โคมไฟตั้งโต๊ะ",
    "เสื้อกันฝน",
    "ไม้ถูพื้น",
    "Power bank",
)
_PRAISE = ("ใช้ดีบอกต่อ", "ส่งฟรี", "คุ้มมาก", "ของแท้", "ลดแรงวันนี้", "แกะกล่อง", "ลองแล้วชอบ")


@cache
def crowded_database(count: int) -> Path:
    """Made once for all the parts of a run. Copy it before opening it."""
    folder = tempfile.mkdtemp(prefix="clipferry-crowd-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    path = DataDir(Path(folder)).database
    with closing(SqliteDatabase(path, system_clock)) as database:
        fill(database, count)
    forget_location(path)
    return path


def fill(
    database: Database,
    count: int,
    channels: Sequence[str] = (CHANNELS[0].id,),
    shares: dict[Status, int] = MIXED,
) -> None:
    """A fifth are scheduled, and the uploaded ones have their history. There are no files or sign-ins."""
    with database.write() as tx:
        for channel in set(channels) - tx.accounts.ids():
            tx.accounts.save(Channel(id=channel, title="ร้านของดีบอกต่อ"))
        first = tx.tasks.last_serial() + 1
        made = _tasks(range(first, first + count), channels, shares, tx.now)
        for batch_id, members in groupby(made, lambda task: task.batch_id):
            tasks = list(members)
            tx.tasks.add_batch(batch_id, tasks[0].product_name)
            tx.tasks.add(tasks)
            if sent := [_history(task) for task in tasks if task.video_id]:
                tx.connection.execute(insert(upload_history), sent)


def _tasks(
    serials: range, channels: Sequence[str], shares: dict[Status, int], now: datetime
) -> Iterator[Task]:
    random, extras = Random(serials.start), Extras()
    for serial in serials:
        number, clip = divmod(serial - 1, _PER_PRODUCT)
        product = f"{_THINGS[number % len(_THINGS)]} รุ่น {number + 1}"
        link = f"https://s.shopee.co.th/{number * 7919:08X}"
        (status,) = random.choices(list(shares), list(shares.values()))
        size, is_sent = random.randrange(2, 200) * 2**20, status is Status.COMPLETED
        due = now + timedelta(hours=serial - serials.start + 1) if number % 5 == 0 else None
        description = (
            f"{link}\n\n{product} ราคา {99 + number % 900} บาท\n"
            "น้ำหนักเบา ใช้ง่าย รับประกัน 1 ปี เก็บเงินปลายทางได้\n\n"
            "ลิงก์นี้เป็นลิงก์พันธมิตร ช่องอาจได้รับค่าตอบแทนเมื่อคุณสั่งซื้อ\n#รีวิว #ของดีบอกต่อ #Shopee"
        )
        yield Task(
            id=str(UUID(int=random.getrandbits(128), version=4)),
            serial=serial,
            position=serial,
            batch_id=str(UUID(int=serial - (serial - serials.start) % _PER_BATCH, version=4)),
            channel_id=channels[number % len(channels)],
            fingerprint=f"{random.getrandbits(128):032x}",
            copy=0,
            root=str(Path("/products", product)),
            relative_path=f"clip{clip + 1}.mp4",
            size=size,
            mtime_ns=0,
            duration_s=random.uniform(15, 60),
            kind=Kind.SHORT,
            product_key=product,
            product_name=product,
            video_number=clip + 1,
            metadata=Metadata(
                title=f"{product} {random.choice(_PRAISE)} EP.{clip + 1}",
                description=description,
                tags=("รีวิว", "Shopee"),
                privacy=Privacy.PRIVATE if due else Privacy.PUBLIC,
                publish_at=due,
            ),
            recipe=Recipe(
                title="{product_name} EP.{video_number}",
                description=description,
                values={"product_name": product, "shopee_link": link, "video_number": str(clip + 1)},
                timezone="Asia/Bangkok",
            ),
            extras=extras,
            created_at=now - timedelta(minutes=5 * (serials.stop - serial)),
            status=status,
            problem=uploads.REFUSED_TITLE() if status is Status.FAILED else None,
            bytes_sent=size if is_sent else 0,
            video_id=f"v{serial:010}" if is_sent else None,
        )


def _history(task: Task) -> dict[str, object]:
    same = ("id", "channel_id", "fingerprint", "copy", "video_id", "kind", "size", "duration_s")
    own = {"task_id": task.id, "title": task.metadata.title, "speed_bps": 2e6, "uploaded_at": task.created_at}
    return {name: getattr(task, name) for name in same} | own


if __name__ == "__main__":
    with closing(SqliteDatabase(DataDir(Path(sys.argv[1])).database, system_clock)) as opened:
        fill(opened, int(sys.argv[2]))
