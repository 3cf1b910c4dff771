"""Converts a video's colours to those of a JPEG: tone mapping for HDR, and the right YUV matrix."""

from pathlib import Path
from typing import Any, NamedTuple

from clipferry.media.media_info import media_info

_HDR_TRANSFERS = {"HLG": "arib-std-b67", "PQ": "smpte2084"}
_WIDE_PRIMARIES = {"BT.2020": "bt2020", "Display P3": "smpte432", "DCI P3": "smpte431"}
_ALWAYS_BT601 = ("JPEG", "VP8")
_SD_LINES = 576
_REFERENCE_WHITE_NITS = 203
"""How bright plain white is in HDR, by ITU-R BT.2408."""
_PEAK_NITS = 1000
_KNEE = 0.75
"""Colours up to this share of white stay as they are. Brighter ones are squeezed into the rest."""
SCALE_FLAGS = "bicubic+accurate_rnd+full_chroma_int"


class VideoColour(NamedTuple):
    """How a video's colours are encoded, in ffmpeg's terms."""

    matrix: str = "auto"
    primaries: str = "bt709"
    transfer: str = "bt709"

    @classmethod
    def of(cls, path: Path) -> "VideoColour":
        """What the file leaves unsaid is assumed as players assume it. Raises `OSError`."""
        with path.open("rb") as file:
            info = media_info(file)
        if not (info and info.video_tracks):
            return cls()
        track = info.video_tracks[0]
        transfer = _named(track.transfer_characteristics, _HDR_TRANSFERS)
        primaries = _named(track.color_primaries, _WIDE_PRIMARIES)
        is_hd = all(isinstance(side, int) and side > _SD_LINES for side in (track.width, track.height))
        if track.matrix_coefficients or track.format in _ALWAYS_BT601:
            matrix = "auto"
        else:
            matrix = "bt2020" if transfer else "bt709" if is_hd else "auto"
        return cls(matrix, primaries or ("bt2020" if transfer else "bt709"), transfer or "bt709")

    @property
    def needs_zscale(self) -> bool:
        return (self.primaries, self.transfer) != ("bt709", "bt709")

    def to_jpeg(self, stream: Any) -> Any:
        """Adds the filters to an ffmpeg-python stream that leaves a `scale` filter."""
        if self.needs_zscale:
            stream = self._to_bt709(stream.filter("format", "gbrp16le"))
        # By way of RGB: from YUV to YUV, some versions of ffmpeg leave the matrix as it was.
        return (
            stream.filter("format", "gbrp")
            .filter("scale", out_color_matrix="bt601", out_range="full", flags=SCALE_FLAGS)
            .filter("format", "yuvj444p")
        )

    def _to_bt709(self, rgb: Any) -> Any:
        stated = {"color_primaries": self.primaries, "color_trc": self.transfer}
        linear = (
            rgb.filter("setparams", colorspace="gbr", range="full", **stated)
            .filter("zscale", transfer="linear", npl=_REFERENCE_WHITE_NITS)
            .filter("format", "gbrpf32le")
            .filter("zscale", primaries="bt709")
        )
        if self.transfer != "bt709":
            peak = _PEAK_NITS / _REFERENCE_WHITE_NITS
            linear = linear.filter("tonemap", "mobius", param=_KNEE, peak=peak, desat=0)
        return linear.filter("zscale", transfer="bt709")


def _named(stated: object, names: dict[str, str]) -> str | None:
    """MediaInfo may give two values, as in "HLG / BT.2020 (10-bit)"."""
    return next((name for label, name in names.items() if label in str(stated)), None)
