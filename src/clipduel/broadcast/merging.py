"""Makes one side-by-side video. Each take is first converted alone, so a bad one spoils no other."""

import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import imageio_ffmpeg

from clipduel.broadcast.timeline import FRAMES_A_SECOND, Segment, Take, segments

# Chunks are a stranger's bytes: they choose no demuxer, open no address, and use no rare decoder.
_UNTRUSTED = (
    "-protocol_whitelist file -max_pixels 9000000 -reinit_filter 0 "
    "-codec_whitelist vp8,vp9,h264,hevc,libdav1d,opus,vorbis,aac"
)
# A recorder leaves holes in its sound. Filled with silence, they move nothing out of step.
_SOUND = "aresample=48000:async=1:first_pts=0,aformat=s16:48000:mono,apad"


class MergeError(Exception):
    """ffmpeg failed, or made a video of the wrong length."""


@dataclass(frozen=True)
class SideBySideMerger:
    """Runs ffmpeg to merge the two sides' takes."""

    folder: Path
    """An empty one, to work in."""
    frames: int
    height: int

    def merge(self, sides: Sequence[Sequence[Take]], label: str) -> Path:
        """Gives the merged file. `label` makes it unique, since Clipferry uploads equal videos only once."""
        inputs, has_content = [], False
        for place, takes in enumerate(sides):
            lines = []
            for number, segment in enumerate(segments(takes, self.frames)):
                name = f"{place}-{number}.mkv"
                has_content |= self._convert(segment, name)
                lines.append(f"file {name}\nduration {segment.frames / FRAMES_A_SECOND}\n")
            (self.folder / f"{place}.txt").write_text("".join(lines))
            inputs.append(f"-f concat -i {place}.txt")
        if not has_content:
            raise MergeError("No chunk holds a picture or a sound that ffmpeg can read.")
        self._run(
            f"{' '.join(inputs)} -filter_complex [0:v][1:v]hstack;[0:a]{_SOUND}[a];[1:a]{_SOUND}[b];"
            f"[a][b]amix=normalize=0,alimiter,asetpts=N/SR/TB,atrim=end={self.frames / FRAMES_A_SECOND} "
            f"-r {FRAMES_A_SECOND} -c:v libx264 -preset veryfast -c:a aac -movflags +faststart "
            f"-metadata comment={label} merged.mp4"
        )
        self._verify("merged.mp4")
        return self.folder / "merged.mp4"

    def _convert(self, segment: Segment, name: str) -> bool:
        """Encodes a segment, with black and silence for what is missing. False if that is everything."""
        width, height = self.height * 2 // 3 * 2, self.height
        source, picture, sound = "", f"color=black:{width}x{height}:{FRAMES_A_SECOND}", "anullsrc"
        found = []
        if segment.take:
            source = self._join(segment.take)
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
            f"-map [v] -map [a] -map_metadata -1 -map_chapters -1 -t {segment.frames / FRAMES_A_SECOND} "
            f"-max_error_rate 1 -c:v libx264 -preset ultrafast -crf 20 -c:a pcm_s16le {name}"
        )
        return bool(found)

    def _join(self, take: Take) -> str:
        """Concatenates a take's chunks, as only the first has a header. Gives ffmpeg's input options."""
        with (self.folder / "take").open("wb") as whole:
            for file in take.files:
                whole.write(file.read_bytes())
        return f"{_UNTRUSTED} -f {'mov' if take.media_type.startswith('video/mp4') else 'matroska'} -i take"

    def _can_decode(self, source: str, kind: str) -> bool:
        """Probes one stream. It writes no file, so a full disk is never mistaken for a bad take."""
        return bool(
            _frames(self._run(f"{source} -map 0:{kind}:0 -frames:{kind} 1 -f framecrc -", may_refuse=True))
        )

    def _verify(self, name: str) -> None:
        frames = _frames(self._run(f"-i {name} -map 0:v -c copy -f framecrc -"))
        if abs(frames - self.frames) > FRAMES_A_SECOND / 5:
            raise MergeError(f"The merged video has {frames} frames, and should have {self.frames}.")

    def _run(self, options: str, *, may_refuse: bool = False) -> bytes:
        """Runs ffmpeg and gives its output. `options` is split at spaces, and never holds users' text."""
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
            raise MergeError(f"ffmpeg ended with {result.returncode}: {words}")
        return result.stdout


def _frames(framecrc: bytes) -> int:
    return sum(not line.startswith(b"#") for line in framecrc.splitlines())
