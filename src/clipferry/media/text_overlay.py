"""Has a thumbnail's words drawn by a short-lived process.

Qt draws only after its application was made on the main thread, and aborts the process when it cannot
start. A process of its own keeps both away from the uploads, and gives the window and the command line the
same picture.
"""

import json
import subprocess
import sys
import tempfile
from functools import lru_cache
from pathlib import Path

from clipferry.domain.clips.thumbnail import ThumbnailStyle, ThumbnailText
from clipferry.media.subprocesses import run_in_background

PAINT_ARGUMENT = "--paint-thumbnail"
"""A frozen app has no Python to start. Given this and a folder, it must call `overlay_painter.main`."""
_TIMEOUT_S = 60


class OverlayFailed(Exception):
    """Qt or one of its libraries is missing, or it took too long."""


@lru_cache(maxsize=8)
def overlays(
    offer: ThumbnailText, styles: tuple[ThumbnailStyle, ...], is_upright: bool
) -> dict[ThumbnailStyle, bytes]:
    """For each style a transparent PNG, to be laid over the picture."""
    is_frozen = getattr(sys, "frozen", False)
    arguments = [PAINT_ARGUMENT] if is_frozen else ["-P", "-m", "clipferry.media.overlay_painter"]
    try:
        # Files, because a Windows program with no console may have no standard streams.
        with tempfile.TemporaryDirectory(prefix="clipferry-", ignore_cleanup_errors=True) as folder:
            order = json.dumps({"words": offer.model_dump(), "styles": styles, "upright": is_upright})
            Path(folder, "order.json").write_text(order, encoding="ascii")
            run_in_background([sys.executable, *arguments, folder], _TIMEOUT_S)
            return {style: Path(folder, f"{style}.png").read_bytes() for style in styles}
    except subprocess.CalledProcessError as failure:
        raise OverlayFailed(failure.stderr.decode(errors="replace")[-400:]) from failure
    except (OSError, subprocess.TimeoutExpired) as failure:
        raise OverlayFailed(str(failure)) from failure
