"""The delay between a duel's two sides: python -m benchmarks.duel_call [--seconds N] [--height N]

Two studios in headless Chromium, each on a server process of its own. Each fake
camera draws the time into its picture as 16 black or white bars, and each fake microphone beeps on every
even second. The other studio reads both back from what it plays. Then the call is cut, and mended.
"""

import argparse
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from playwright.sync_api import Page

from benchmarks.bench import Report
from clipduel.services import live
from tests.duel.arena import Arena, serving
from tests.duel.chromium import UdpRelay, chromium, sees_moving, studio_shows

_CALL, _CHUNKS = "#call", ".side:not([data-own]) video:not(#call)"
_CLOCK_CAMERA = """// A blank page has no devices.
(navigator.mediaDevices ?? {}).getUserMedia = async ({ video: { width, height, frameRate } }) => {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  setInterval(() => {
    const time = Date.now() % 2 ** 16;
    for (let bit = 0; bit < 16; bit++) {
      pen.fillStyle = (time >> bit) & 1 ? "white" : "black";
      pen.fillRect((bit * width) / 16, 0, width / 16, height);
    }
  }, 1000 / frameRate);
  const sound = new AudioContext();
  const [tone, volume] = [sound.createOscillator(), new GainNode(sound, { gain: 0 })];
  const microphone = tone.connect(volume).connect(sound.createMediaStreamDestination());
  tone.start();
  setInterval(() => (volume.gain.value = Date.now() % 2000 < 200 ? 1 : 0), 5);
  addEventListener("click", () => sound.resume());
  return new MediaStream([...canvas.captureStream().getTracks(), ...microphone.stream.getTracks()]);
};"""
# By the clock and not by the frame, so that a picture which freezes counts as late.
_PICTURE_DELAYS = """async (seconds) => {
  const pen = new OffscreenCanvas(128, 1).getContext("2d", { willReadFrequently: true });
  const delays = [];
  for (const end = Date.now() + seconds * 1000; Date.now() < end; ) {
    pen.drawImage(document.querySelector(".side:not([data-own]) video:not([hidden])"), 0, 0, 128, 1);
    const { data } = pen.getImageData(0, 0, 128, 1);
    let time = 0;
    for (let bit = 0; bit < 16; bit++) time |= (data[(bit * 8 + 4) * 4] > 127) << bit;
    delays.push(((Date.now() - time) % 2 ** 16) / 1000);
    await new Promise((resolve) => setTimeout(resolve, 97));
  }
  return delays;
}"""
_SOUND_DELAYS = """async (seconds) => {
  const sound = new AudioContext();
  const analyser = new AnalyserNode(sound, { fftSize: 256 });
  sound.createMediaStreamSource(document.getElementById("call").srcObject).connect(analyser);
  const [samples, delays] = [new Float32Array(256), []];
  for (let end = Date.now() + seconds * 1000, heardAt = Date.now(); Date.now() < end; ) {
    await new Promise((resolve) => setTimeout(resolve, 5));
    analyser.getFloatTimeDomainData(samples);
    if (!samples.some((sample) => sample > 0.1)) continue;
    if (Date.now() - heardAt > 1000) delays.push((Date.now() % 2000) / 1000);
    heardAt = Date.now();
  }
  await sound.close();
  return delays;
}"""


def _delays(pages: list[Page], script: str, seconds: int) -> tuple[float, float]:
    """The median and the 95th percentile, over both directions."""
    delays = [delay for page in pages for delay in page.evaluate(script, seconds)]
    return statistics.median(delays), statistics.quantiles(delays, n=20, method="inclusive")[-1]


def _seconds_until_playing(pages: list[Page], video: str) -> str:
    began = time.monotonic()
    for page in pages:
        page.wait_for_function("(video) => !video.hidden && !video.paused", arg=page.query_selector(video))
    return f"{time.monotonic() - began:.1f} s"


def measure(report: Report, arena: Arena, seconds: int) -> None:
    arena.set(job_poll_seconds=1)
    sides = arena.people("ann", "bob")
    duel = arena.accepted(*sides)
    for side in sides:
        live.agree(arena.site, side, duel.id)
    with (
        serving(arena.environment) as (_, first_url),
        serving(arena.environment) as (_, second_url),
        closing(UdpRelay()) as relay,
        chromium(arena) as browser,
    ):
        pages = [
            browser.open(side, f"{url}/duels/{duel.id}/studio", _CLOCK_CAMERA, script)
            for side, url, script in zip(sides, (first_url, second_url), relay.scripts, strict=True)
        ]
        for page in pages:
            page.click("#own-status")  # Lets its sound play.
            studio_shows(page, peer="connected")
        pages[0].click("#go-live")
        for page in pages:
            studio_shows(page, situation="live")
        for name, script in (("picture", _PICTURE_DELAYS), ("sound", _SOUND_DELAYS)):
            median, slow = _delays(pages, script, seconds)
            report.note(f"the call's {name}, median", f"{median:.3f} s")
            report.under(f"the call's {name}, 95th percentile", slow, 0.5, "s")

        relay.is_cut = True
        report.note("from the cut to the chunks", _seconds_until_playing(pages, _CHUNKS))
        for page, side in zip(pages, ("opponent", "creator"), strict=True):
            studio_shows(page, peer="fallback")
            sees_moving(page, side)
        median, slow = _delays(pages, _PICTURE_DELAYS, seconds)
        report.note("the chunks' picture, median and 95th percentile", f"{median:.2f} s, {slow:.2f} s")
        relay.is_cut = False
        report.note("from the mend to the call", _seconds_until_playing(pages, _CALL))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=15, help="of each measurement, in each direction")
    parser.add_argument("--height", type=int, default=480, help="of the cameras' pictures")
    options, report = parser.parse_args(), Report()
    with tempfile.TemporaryDirectory(prefix="clipduel-benchmark-") as folder:
        arena = Arena(Path(folder))
        arena.set(picture_height=options.height)
        with closing(arena.site):
            measure(report, arena, options.seconds)
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
