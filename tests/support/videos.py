"""Real videos and product folders, made on the spot."""

import json
import os
import random
import subprocess
import tempfile
import time
from functools import cache
from pathlib import Path

from clipferry.media.ffmpeg import ffmpeg_path

LINK = "https://s.shopee.co.th/EXAMPLE01"
_ENCODER_NOTE = b"www.videolan.org/x264.html"
_SMALLEST_BOX = 32
_BLOCK = 1024 * 1024


def run_ffmpeg(*arguments):
    command = [ffmpeg_path(), "-nostdin", "-v", "error", "-y", *map(str, arguments)]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def settle(path):
    """Dates a file an hour back, so that nothing takes it for one that is still being copied."""
    an_hour_ago = time.time() - 3600
    os.utime(path, (an_hour_ago, an_hour_ago))
    return path


@cache
def _encoded(seconds, width, height):
    rate = 5 if seconds <= 10 else f"50/{round(seconds)}"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "clip.mp4")
        source = f"smptebars=size={width}x{height}:rate={rate}:duration={seconds}"
        run_ffmpeg(
            *("-f", "lavfi", "-i", source, "-c:v", "libx264", "-preset", "ultrafast", "-threads", 1),
            *("-pix_fmt", "yuv420p", "-movflags", "+faststart", path),
        )
        return path.read_bytes()


def make_clip(path, *, seconds=1, width=320, height=180, size=None, seed=None) -> Path:
    """A playable MP4 of a few KiB, or of exactly `size` bytes. Only the same `seed` repeats its content."""
    video = _encoded(seconds, width, height)
    box = _SMALLEST_BOX if size is None else size - len(video)
    if box < _SMALLEST_BOX:
        raise ValueError(f"A clip of this shape needs {len(video) + _SMALLEST_BOX} bytes or more")
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    noise = random.Random(seed)
    # The encoder's note is part of the first frame, so another note makes other footage.
    video = video.replace(_ENCODER_NOTE, noise.randbytes(len(_ENCODER_NOTE) // 2).hex().encode(), 1)
    with path.open("wb") as file:
        # Players pass over a `free` box. A size of 1 says that the true one follows, in 64 bits.
        file.write(video + (1).to_bytes(4, "big") + b"free" + box.to_bytes(8, "big"))
        for left in range(box - 16, 0, -_BLOCK):
            file.write(noise.randbytes(min(left, _BLOCK)))
    return settle(path)


def make_product(folder, name="พัดลมพกพา", clips=("clip1.mp4",), size=None, **config) -> Path:
    """A product folder. `config` is merged in at the top level, and a `prod_detail` keeps the name."""
    folder = Path(folder)
    folder.mkdir(parents=True, exist_ok=True)
    detail = {"prod_name": name, **config.pop("prod_detail", {})}
    links = [{"label": "Shopee", "url": LINK, "is_primary": True}]
    text = json.dumps({"prod_detail": detail, "aff_links": links, **config}, ensure_ascii=False, indent=2)
    (folder / "config.json").write_text(text, encoding="utf-8")
    for clip in clips:
        make_clip(folder / clip, size=size)
    return folder
