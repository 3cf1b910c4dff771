"""What a seller has before there is any product: loose clips from a phone, and texts shared from Shopee."""

from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from pathlib import Path

from filelock import FileLock

from clipferry.practice.drawings import Scene, bottle, fryer, headphones
from clipferry.practice.footage import Footage, film

SHARE_TEXTS = """\
ลองดู 【ส่งไว】หม้อทอดไร้น้ำมัน 5 ลิตร 🔥 ในราคา ฿1,290 ที่ Shopee https://s.shopee.co.th/EXAMPLE05
ลองดู ขวดน้ำพกพา 1 ลิตร 💧พร้อมส่ง ในราคา ฿159 ที่ Shopee https://s.shopee.co.th/EXAMPLE06
ลองดู [ของแท้] หูฟังไร้สาย ตัดเสียงรบกวน 🎧 ในราคา ฿590 ที่ Shopee https://s.shopee.co.th/EXAMPLE07
"""

_SHOOTS = (
    (
        Scene(fryer, "#f1f5f9", "#fb923c", "#92400e"),
        Scene(fryer, "#f1f5f9", "#0f766e", "#d6b48a", 1.25),
        Scene(fryer, "#f1f5f9", "#475569", "#e7d3b8", 0.8),
    ),
    (
        Scene(bottle, "#0284c7", "#fef3c7", "#d6b48a", 1.3),
        Scene(bottle, "#0284c7", "#bbf7d0", "#15803d"),
        Scene(bottle, "#0284c7", "#fda4af", "#fff1f2", 1.5),
    ),
    (
        Scene(headphones, "#ec4899", "#ede9fe", "#7c3aed"),
        Scene(headphones, "#ec4899", "#64748b", "#1e293b", 1.15),
    ),
)
"""The clips of each product."""
_FIRST_NUMBER = 4412


def make_phone_clips(folder: Path, ffmpeg: str) -> Path:
    """Filmed yesterday, one product after another, with a break between. Makes only what is missing."""
    folder.mkdir(parents=True, exist_ok=True)
    began = datetime.now(UTC).replace(hour=3, minute=0) - timedelta(days=1)
    takes = [
        (scene, 3 + take, began + timedelta(hours=product, minutes=take))
        for product, scenes in enumerate(_SHOOTS)
        for take, scene in enumerate(scenes)
    ]
    with FileLock(folder / ".making.lock"), ThreadPoolExecutor(4) as pool:
        films = [
            pool.submit(film, Footage(f"IMG_{number}.MP4", scene, seconds=seconds), folder, ffmpeg, at)
            for number, (scene, seconds, at) in enumerate(takes, _FIRST_NUMBER)
        ]
        for each in films:
            each.result()
    return folder
