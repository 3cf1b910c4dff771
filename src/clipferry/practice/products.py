"""Invented products with short playable clips, for the demo."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from filelock import FileLock

from clipferry.file_lock_retry import retry_on_file_lock
from clipferry.practice.drawings import Scene, bag, fan, lamp, tumbler
from clipferry.practice.footage import WIDE, Footage, film, unfinished


@dataclass(frozen=True)
class _Sample:
    folder: str
    details: dict[str, Any]
    footage: tuple[Footage, ...]
    playlist: str | None = None
    is_scheduled: bool = False
    captions: tuple[str, str] | None = None


_CAPTIONS = """\
1
00:00:00,000 --> 00:00:02,000
แก้วใบนี้เก็บความเย็นได้ทั้งวัน

2
00:00:02,000 --> 00:00:04,000
กดลิงก์ใต้คลิปเพื่อสั่งซื้อได้เลย
"""
_SAMPLES = (
    _Sample(
        "พัดลมพกพา",
        {
            "prod_code": "FAN-001",
            "prod_name": "พัดลมพกพา ชาร์จ USB",
            "price": 199,
            "discount": "30%",
            "prod_short_descr": "ลมแรง เสียงเบา ใส่กระเป๋าได้",
            "prod_long_descr": "ปรับแรงลมได้ 5 ระดับ ชาร์จครั้งเดียวใช้ได้ 12 ชั่วโมง",
            "prod_tags": ["พัดลมพกพา", "ของใช้หน้าร้อน"],
        },
        (
            Footage("1 แกะกล่อง.mp4", Scene(fan, "#0d9488", "#e0f2fe", "#d6b48a"), WIDE, 5),
            Footage("2 ลองใช้จริง.mp4", Scene(fan, "#0d9488", "#fde68a", "#b45309", 1.2)),
        ),
        playlist="ของใช้ในบ้าน",
    ),
    _Sample(
        "แก้วเก็บความเย็น",
        {
            "prod_code": "CUP-002",
            "prod_name": "แก้วเก็บความเย็น 900 มล.",
            "price": 259,
            "discount": "20%",
            "prod_short_descr": "น้ำแข็งอยู่ได้ทั้งวัน ไม่มีหยดน้ำเกาะ",
            "prod_long_descr": "สเตนเลสสองชั้น มีฝาปิดและหลอด วางในช่องแก้วของรถได้",
            "prod_tags": ["แก้วเก็บความเย็น", "แก้วน้ำ"],
        },
        (
            Footage("review.mp4", Scene(tumbler, "#f43f5e", "#ffedd5", "#a16207"), WIDE),
            Footage("review.jpg", Scene(tumbler, "#f43f5e", "#fcd34d", "#0f766e", 1.2), (1280, 720)),
        ),
        captions=("review.th.srt", _CAPTIONS),
    ),
    _Sample(
        "โคมไฟอ่านหนังสือ",
        {
            "prod_code": "LAMP-003",
            "prod_name": "โคมไฟอ่านหนังสือ ถนอมสายตา",
            "price": 349,
            "discount": "15%",
            "prod_short_descr": "แสงนวล ปรับได้ 3 สี",
            "prod_long_descr": "คอพับได้ ตั้งเวลาปิดเองได้ เหมาะกับหัวเตียงและโต๊ะทำงาน",
            "prod_tags": ["โคมไฟ", "แต่งห้อง"],
        },
        (
            Footage("desk.mp4", Scene(lamp, "#7c3aed", "#dbeafe", "#c08a55"), seconds=3),
            Footage("night.mp4", Scene(lamp, "#a78bfa", "#4338ca", "#1e1b4b", 1.1), seconds=3),
        ),
        is_scheduled=True,
    ),
    _Sample(
        "กระเป๋าผ้า",
        {
            "prod_code": "BAG-004",
            "prod_name": "กระเป๋าผ้าพับได้ กันน้ำ",
            "price": 89,
            "discount": "40%",
            "prod_short_descr": "พับแล้วเล็กเท่าฝ่ามือ",
            "prod_long_descr": "รับน้ำหนักได้ 15 กิโลกรัม ซักเครื่องได้ มี 6 สี",
            "prod_tags": ["กระเป๋าผ้า", "ถุงช้อปปิ้ง"],
        },
        (Footage("fold.mp4", Scene(bag, "#10b981", "#fce7f3", "#e7d3b8", 1.1)),),
    ),
)


def make_sample_products(folder: Path, ffmpeg: str) -> list[Path]:
    """Makes only the files that are missing, so that a second demo finds the same clips."""
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder / ".making.lock"), ThreadPoolExecutor(4) as pool:
        films = []
        for number, sample in enumerate(_SAMPLES, 1):
            home = folder / sample.folder
            home.mkdir(exist_ok=True)
            _write(home / "config.json", json.dumps(_config(sample, number), ensure_ascii=False, indent=2))
            if sample.captions:
                _write(home / sample.captions[0], sample.captions[1])
            films += [pool.submit(film, footage, home, ffmpeg) for footage in sample.footage]
        for each in films:
            each.result()
    return [folder / sample.folder for sample in _SAMPLES]


def _config(sample: _Sample, number: int) -> dict[str, Any]:
    config: dict[str, Any] = {
        "prod_detail": sample.details,
        "aff_links": [
            {"label": "Shopee", "url": f"https://s.shopee.co.th/EXAMPLE{number:02}", "is_primary": True}
        ],
        "discount_code": f"EXAMPLE{sample.details['discount'].rstrip('%')}",
        "youtube": {"privacy": "public", "category_id": 26, "made_for_kids": False},
        "_shopee_import": {"commission_rate": f"{4 + 2 * number}%"},
    }
    if sample.playlist:
        config["youtube"]["playlist"] = sample.playlist
    if sample.is_scheduled:
        start = f"{datetime.now(UTC).year + 2}-01-05 18:00"
        config["schedule"] = {"start": start, "every_hours": 24, "timezone": "Asia/Bangkok"}
    return config


def _write(path: Path, text: str) -> None:
    if not path.exists():
        unfinished(path).write_text(text, encoding="utf-8")
        retry_on_file_lock(lambda: unfinished(path).replace(path))
