"""Real video to send, and ways to see what came out."""

import array
import subprocess
from functools import cache

import imageio_ffmpeg

from clipferry.data_dir import DataDir
from clipferry.practice.server import PracticeServer

WEBM, MP4 = "video/webm;codecs=vp8,opus", "video/mp4;codecs=avc1.42E01F,mp4a.40.2"
_FORMATS = {
    WEBM: "-c:v libvpx -deadline realtime -c:a libopus -f webm",
    MP4: "-c:v libx264 -preset ultrafast -c:a aac -movflags frag_keyframe+empty_moov -f mp4",
}
_COLOURS = {(0, 0, 0): "black", (1, 0, 0): "red", (0, 1, 0): "lime", (0, 0, 1): "blue"}


def ffmpeg(options, *source):
    command = [
        imageio_ffmpeg.get_ffmpeg_exe(),
        "-nostdin",
        "-loglevel",
        "error",
        *source,
        *options.split(),
        "-",
    ]
    return subprocess.run(command, capture_output=True, check=True).stdout


@cache
def film(colour, seconds, media_type=WEBM, *, has_sound=True, size="128x96"):
    inputs = f"-f lavfi -i color={colour}:{size}:15" + " -f lavfi -i sine" * has_sound
    return ffmpeg(f"{inputs} -t {seconds} {_FORMATS[media_type]}")


def put(client, duel, side, data, *, take=0, number=0, seconds=1, is_last=False, media_type=WEBM):
    return client.put(
        f"/api/duels/{duel.id}/chunks/{side}/{take}/{number}",
        params={"seconds": seconds, "is_last": is_last},
        content=data,
        headers={"Content-Type": media_type},
    )


def send(client, duel, side, data, seconds, *, is_last=True, **details):
    """One take in three chunks, cut anywhere, as a recorder does."""
    size = len(data) // 3 + 1
    for number in range(3):
        part, so_far = data[number * size : (number + 1) * size], seconds * (number + 1) / 3
        ends = is_last and number == 2
        answer = put(client, duel, side, part, number=number, seconds=so_far, is_last=ends, **details)
        assert answer.status_code == 204, answer.text


def halves(file):
    """For each frame, a small grey picture of the left half and one of the right."""
    pixels = ffmpeg("-vf scale=64:24,transpose -pix_fmt gray -f rawvideo", "-i", file)
    pictures = [pixels[at : at + 768] for at in range(0, len(pixels), 768)]
    return pictures[::2], pictures[1::2]


def colours(file):
    """In the middle of each second, the colour at the centre of the left half and of the right."""
    pixels = ffmpeg("-vf format=rgb24,scale=2:1:flags=neighbor -f rawvideo", "-i", file)
    names = [
        _COLOURS[tuple(int(part > 127) for part in pixels[at : at + 3])] for at in range(0, len(pixels), 3)
    ]
    return list(zip(names[24::50], names[25::50], strict=True))


def sound(file):
    return array.array("h", ffmpeg("-ar 8000 -ac 1 -f s16le", "-i", file))


def is_loud(file):
    """In the middle of each second."""
    samples = sound(file)
    return [max(samples[at : at + 800]) > 500 for at in range(3600, len(samples), 8000)]


def practice_videos(site):
    return PracticeServer(DataDir(site.home / "clipferry", practice=True).practice_channel).videos
