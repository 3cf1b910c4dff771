"""Invented products with short playable clips, for the demo."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import ffmpeg as ffmpeg_python
from filelock import FileLock

from clipferry.file_lock_retry import retry_on_file_lock

_WIDE, _UPRIGHT = (640, 360), (360, 640)


@dataclass(frozen=True)
class _Footage:
    """Drifting colours, as a clip or, for a `.jpg`, as one frame."""

    name: str
    size: tuple[int, int]
    colours: tuple[str, str, str]
    seconds: int = 4


@dataclass(frozen=True)
class _Sample:
    folder: str
    details: dict[str, Any]
    footage: tuple[_Footage, ...]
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
            _Footage("1 แกะกล่อง.mp4", _WIDE, ("0x0ea5e9", "0xa7f3d0", "0x6366f1"), 5),
            _Footage("2 ลองใช้จริง.mp4", _UPRIGHT, ("0x22d3ee", "0xf0f9ff", "0x2563eb")),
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
            _Footage("review.mp4", _WIDE, ("0xfb7185", "0xfde68a", "0xf97316")),
            _Footage("review.jpg", (1280, 720), ("0xf43f5e", "0xfdba74", "0xfef3c7")),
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
            _Footage("desk.mp4", _WIDE, ("0x7c3aed", "0xf9a8d4", "0x312e81"), 3),
            _Footage("night.mp4", _UPRIGHT, ("0x1e1b4b", "0xfbbf24", "0xbe185d"), 3),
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
        (_Footage("fold.mp4", _UPRIGHT, ("0x10b981", "0xfef08a", "0x0f766e")),),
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
            films += [pool.submit(_film, home / footage.name, footage, ffmpeg) for footage in sample.footage]
        for film in films:
            film.result()
    return [folder / sample.folder for sample in _SAMPLES]


def _config(sample: _Sample, number: int) -> dict[str, Any]:
    config: dict[str, Any] = {
        "prod_detail": sample.details,
        "aff_links": [
            {"label": "Shopee", "url": f"https://s.shopee.co.th/EXAMPLE{number:02}", "is_primary": True}
        ],
        "discount_code": f"EXAMPLE{sample.details['discount'].rstrip('%')}",
        "youtube": {"privacy": "public", "category_id": 26, "made_for_kids": False},
    }
    if sample.playlist:
        config["youtube"]["playlist"] = sample.playlist
    if sample.is_scheduled:
        start = f"{datetime.now(UTC).year + 2}-01-05 18:00"
        config["schedule"] = {"start": start, "every_hours": 24, "timezone": "Asia/Bangkok"}
    return config


def _unfinished(path: Path) -> Path:
    """Hidden, and with no video's suffix, so that a leftover is never taken for a clip."""
    return path.with_name(f".{path.name}.part")


def _write(path: Path, text: str) -> None:
    if not path.exists():
        _unfinished(path).write_text(text, encoding="utf-8")
        retry_on_file_lock(lambda: _unfinished(path).replace(path))


def _film(path: Path, footage: _Footage, ffmpeg: str) -> None:
    if path.exists():
        return
    width, height = footage.size
    colours = ":".join(f"c{index}={colour}" for index, colour in enumerate(footage.colours))
    # Drawn small and scaled up, which looks the same and is several times quicker.
    source = (
        f"gradients=s={width // 4}x{height // 4}:r=24:d={footage.seconds}:n=3:{colours}:speed=0.02"
        f":x0=0:y0=0:x1={width // 4 - 1}:y1={height // 4 - 1}"
    )
    if path.suffix == ".jpg":
        encoding = {"format": "mjpeg", "vframes": 1, "pix_fmt": "yuvj420p", "qscale:v": 3}
    else:
        encoding = {"format": "mp4", "vcodec": "libx264", "preset": "ultrafast", "crf": 18}
        encoding |= {"pix_fmt": "yuv420p", "movflags": "+faststart"}
    frames = ffmpeg_python.input(source, format="lavfi").filter("scale", width, height)
    output = frames.output(f"file:{_unfinished(path)}", **encoding)
    command = output.compile(cmd=ffmpeg, overwrite_output=True)
    # ffmpeg-python's own `run` cannot keep a console window from opening on Windows.
    done = subprocess.run(
        command,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise OSError(f"ffmpeg could not make the sample {path}: {last_words}")
    retry_on_file_lock(lambda: _unfinished(path).replace(path))
