"""Makes one side-by-side video. Each take is first converted alone, so a bad one spoils no other."""

import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import imageio_ffmpeg

from clipduel.broadcast.timeline import FRAMES_A_SECOND, Piece, Take, pieces

# Chunks are a stranger's bytes: they choose no demuxer, open no address, and use no rare decoder.
_UNTRUSTED = (
    "-protocol_whitelist file -max_pixels 9000000 -reinit_filter 0 "
    "-codec_whitelist vp8,vp9,h264,hevc,libdav1d,opus,vorbis,aac"
)
# A recorder leaves holes in its sound. Filled with silence, they move nothing out of step.
_SOUND = "aresample=48000:async=1:first_pts=0,aformat=s16:48000:mono,apad"


class MergeFailed(Exception):
    pass


@dataclass(frozen=True)
class Merge:
    folder: Path
    """An empty one, to work in."""
    frames: int
    height: int

    def make(self, sides: Sequence[Sequence[Take]], label: str) -> Path:
        """The label tells apart videos that look the same, which Clipferry would upload only once."""
        inputs, has_content = [], False
        for place, takes in enumerate(sides):
            lines = []
            for number, piece in enumerate(pieces(takes, self.frames)):
                name = f"{place}-{number}.mkv"
                has_content |= self._convert(piece, name)
                lines.append(f"file {name}\nduration {piece.frames / FRAMES_A_SECOND}\n")
            (self.folder / f"{place}.txt").write_text("".join(lines))
            inputs.append(f"-f concat -i {place}.txt")
        if not has_content:
            raise MergeFailed("No chunk holds a picture or a sound that ffmpeg can read.")
        self._run(
            f"{' '.join(inputs)} -filter_complex [0:v][1:v]hstack;[0:a]{_SOUND}[a];[1:a]{_SOUND}[b];"
            f"[a][b]amix=normalize=0,alimiter,asetpts=N/SR/TB,atrim=end={self.frames / FRAMES_A_SECOND} "
            f"-r {FRAMES_A_SECOND} -c:v libx264 -preset veryfast -c:a aac -movflags +faststart "
            f"-metadata comment={label} merged.mp4"
        )
        self._verify("merged.mp4")
        return self.folder / "merged.mp4"

    def _convert(self, piece: Piece, name: str) -> bool:
        """Black and silence stand in for what is missing. False if that is everything."""
        width, height = self.height * 2 // 3 * 2, self.height
        source, picture, sound = "", f"color=black:{width}x{height}:{FRAMES_A_SECOND}", "anullsrc"
        found = []
        if piece.take:
            source = self._join(piece.take)
            found = [kind for kind in "va" if self._can_decode(source, kind)]
        if "v" in found:
            picture = (
                f"[0:v:0]scale={width}:{height}:force_original_aspect_ratio=decrease:force_divisible_by=2"
                f":eval=frame,pad={width}:{height}:-1:-1:eval=frame,"
                f"fps={FRAMES_A_SECOND}:start_time=0,tpad=stop=-1"
            )
        sound = "[0:a:0]anull" if "a" in found else sound
        self._run(
            f"{source if found else ''} "
            f"-filter_complex {picture},setsar=1,format=yuv420p[v];{sound},{_SOUND}[a] "
            f"-map [v] -map [a] -map_metadata -1 -map_chapters -1 -t {piece.frames / FRAMES_A_SECOND} "
            f"-max_error_rate 1 -c:v libx264 -preset ultrafast -crf 20 -c:a pcm_s16le {name}"
        )
        return bool(found)

    def _join(self, take: Take) -> str:
        """Only the first chunk has a header, so all become one file. Gives the options that open it."""
        with (self.folder / "take").open("wb") as whole:
            for file in take.files:
                whole.write(file.read_bytes())
        return f"{_UNTRUSTED} -f {'mov' if take.media_type.startswith('video/mp4') else 'matroska'} -i take"

    def _can_decode(self, source: str, kind: str) -> bool:
        """Writes no file, so a full disk is never taken for a bad take."""
        return bool(
            _frames(self._run(f"{source} -map 0:{kind}:0 -frames:{kind} 1 -f framecrc -", may_refuse=True))
        )

    def _verify(self, name: str) -> None:
        frames = _frames(self._run(f"-i {name} -map 0:v -c copy -f framecrc -"))
        if abs(frames - self.frames) > FRAMES_A_SECOND / 5:
            raise MergeFailed(f"The merged video has {frames} frames, and should have {self.frames}.")

    def _run(self, options: str, *, may_refuse: bool = False) -> bytes:
        """The options hold only our own words and numbers."""
        program = shutil.which("ffmpeg") or imageio_ffmpeg.get_ffmpeg_exe()
        log = self.folder / "log"
        with log.open("wb") as errors:
            result = subprocess.run(
                [program, "-nostdin", "-loglevel", "error", *options.split()],
                cwd=self.folder,
                stdout=subprocess.PIPE,
                stderr=errors,
                timeout=120 + 10 * self.frames / FRAMES_A_SECOND,
                check=False,
            )
        # Below 0 a signal killed it, and 255 is its own answer to one.
        was_stopped = result.returncode < 0 or result.returncode == 255
        if was_stopped or (result.returncode and not may_refuse):
            words = log.read_bytes()[-500:].decode(errors="replace")
            raise MergeFailed(f"ffmpeg ended with {result.returncode}: {words}")
        return result.stdout


def _frames(framecrc: bytes) -> int:
    return sum(not line.startswith(b"#") for line in framecrc.splitlines())
