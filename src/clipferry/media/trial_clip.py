"""Makes the clip and the thumbnail of a trial upload."""

import io
import os
import tempfile
from pathlib import Path

from clipferry.media.ffmpeg import FfmpegFailed, run

_TIMEOUT_S = 60


def trial_clip(at_least_bytes: int) -> bytes:
    """Two seconds of colour bars as MP4. It is wide, since a Short's thumbnail must wait for processing."""
    import ffmpeg

    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "trial.mp4")
        bars = ffmpeg.input("smptebars=size=640x360:rate=24:duration=2", format="lavfi")
        encoding = {
            "vcodec": "libx264",
            "preset": "ultrafast",
            "pix_fmt": "yuv420p",
            "movflags": "+faststart",
        }
        if run(bars.output(f"file:{file}", **encoding), _TIMEOUT_S).returncode:
            raise FfmpegFailed
        # Players skip a `free` box. Random bytes in it keep a second trial from being a duplicate.
        return file.read_bytes() + (at_least_bytes + 8).to_bytes(4) + b"free" + os.urandom(at_least_bytes)


def trial_thumbnail() -> bytes:
    from PIL import Image

    jpeg = io.BytesIO()
    Image.linear_gradient("L").resize((1280, 720)).convert("RGB").save(jpeg, "JPEG")
    return jpeg.getvalue()
