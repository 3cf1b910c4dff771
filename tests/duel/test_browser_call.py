"""The two sides' call, in Chromium."""

from contextlib import closing

import pytest

from clipduel.services import comments, live, takedowns, viewing
from tests.duel.arena import serving
from tests.duel.chromium import UdpRelay, chromium, sees_moving, shows, studio_shows

HEARS = """() => {
  const video = document.getElementById("call");
  if (!window.analyser) {
    const context = new AudioContext();
    context.createMediaStreamSource(video.srcObject).connect((window.analyser = context.createAnalyser()));
  }
  const samples = new Float32Array(analyser.fftSize);
  analyser.getFloatTimeDomainData(samples);
  return !video.muted && samples.some((sample) => sample > 0.01);
}"""
OWN_MICROPHONE = "(video) => video.srcObject.getAudioTracks()[0].getSettings()"


@pytest.mark.timeout(600)
def test_a_call_across_two_servers_is_cut_falls_back_to_chunks_and_comes_back(arena):
    arena.set(picture_height=96, call_connect_seconds=1, presence_seconds=60, job_poll_seconds=1)
    site, (ann, bob, cat) = arena.site, arena.people("ann", "bob", "cat")
    duel = arena.accepted(ann, bob)
    path = f"/duels/{duel.id}/studio"
    for side in (ann, bob):
        live.agree(site, side, duel.id)

    with (
        serving(arena.environment) as (_, first_url),
        serving(arena.environment) as (_, second_url),
        closing(UdpRelay()) as relay,
        chromium(arena) as browser,
    ):
        left = browser.open(ann, first_url + path, relay.scripts[0])
        studio_shows(left, situation="alone", peer="away")
        assert left.is_disabled("#go-live")
        assert left.eval_on_selector("[data-own] video", OWN_MICROPHONE)["echoCancellation"]
        right = browser.open(bob, second_url + path, relay.scripts[1])
        studio_shows(left, situation="ready", peer="connected")
        sees_moving(left, "opponent")
        sees_moving(right, "creator")
        right.wait_for_function(HEARS, polling=20)

        left.click("#go-live")
        studio_shows(right, situation="live", peer="connected")
        relay.is_cut = True
        comments.add(site, cat, duel.id, "Louder, please")
        shows(left, "Louder, please")
        studio_shows(left, peer="fallback")
        sees_moving(left, "opponent")
        relay.is_cut = False
        studio_shows(left, peer="connected")
        sees_moving(left, "opponent")
        assert left.eval_on_selector("[data-side=opponent] video", "(chunks) => chunks.paused")

        second_tab = left.context.new_page()
        second_tab.goto(first_url + path)
        studio_shows(left, situation="elsewhere")
        second_tab.goto("about:blank")
        studio_shows(left, situation="live")

        site.clock.advance(left.evaluate("Date.now() / 1000") - arena.now())
        viewing.watch(site, cat, duel.id)
        right.goto("about:blank")
        shows(left, "The other side has left")
        left.locator("#viewers:text-is('1')").wait_for()
        assert "00:00" < left.inner_text("#elapsed") < "10:00"
        takedowns.take_down(site, arena.person("mod", "moderator"), duel.id)
        shows(left, "A moderator stopped it.")
        studio_shows(left, situation="over")
