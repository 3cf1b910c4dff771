"""A whole duel in Chromium, with its fake camera, between two sides that can make no call."""

import hashlib

import pytest
from playwright.sync_api import expect

from clipduel.broadcast import storage
from clipduel.services import advertising, earnings, people
from clipduel.store import tables
from tests.duel import footage
from tests.duel.arena import serving
from tests.duel.chromium import PATIENCE, chromium, sees_moving, studio_shows
from tests.support.world import wait_until

NO_CALL = "delete window.RTCPeerConnection;"
# Safari records only MP4.
NO_WEBM = """{
  const isSupported = MediaRecorder.isTypeSupported;
  MediaRecorder.isTypeSupported = (type) => type.includes("mp4") && isSupported(type);
}"""
SUM_BYTES = """{
  window.recordedBytes = 0;
  const start = MediaRecorder.prototype.start;
  MediaRecorder.prototype.start = function (slice) {
    this.addEventListener("dataavailable", ({ data }) => (recordedBytes += data.size));
    start.call(this, slice);
  };
}"""
HAS_STORED_LAST_CHUNK = """async () => {
  const { storedChunks } = await import("/static/chunk-store.js");
  return (await storedChunks()).some((chunk) => chunk.isLast);
}"""


@pytest.mark.timeout(600)
def test_two_go_live_a_third_watches_and_the_recording_is_published(arena):
    arena.set(chunk_seconds=1, heartbeat_seconds=1, picture_height=96, practice_channel=True)
    arena.set(call_connect_seconds=1, presence_seconds=60, job_poll_seconds=0.5)
    site, (ann, bob, cat) = arena.site, arena.people("ann", "bob", "cat")
    duel = arena.accepted(ann, bob, title="Kettles <b> {price}")
    dates = {"starts_at": arena.now() - 60, "ends_at": arena.now() + 3600}
    admin = arena.person("admin", "admin")
    advertising.create(site, admin, title="Tea", url="https://example.com/", budget_cents=100, **dates)

    def stored(side):
        return [row for row in arena.rows(tables.chunks) if row.side == side]

    with serving(arena.environment) as (_, url), chromium(arena) as browser:
        url += f"/duels/{duel.id}"
        left, right = (
            browser.open(ann, f"{url}/studio", NO_CALL, NO_WEBM),
            browser.open(bob, f"{url}/studio", NO_CALL, SUM_BYTES),
        )
        left.click("#consent button")
        studio_shows(left, situation="peer-unagreed")
        expect(left.locator("#go-live")).to_be_disabled()
        right.click("#consent button")
        studio_shows(right, situation="ready", peer="unavailable")
        left.click("#go-live")
        sees_moving(left, "opponent")
        sees_moving(right, "creator")

        wait_until(lambda: min(len(stored("creator")), len(stored("opponent"))) > 5)
        assert {row.media_type[:9] for row in arena.rows(tables.chunks)} == {"video/mp4", "video/web"}
        late = browser.open(cat, url)
        sees_moving(late, "creator", "opponent")

        right.context.set_offline(True)
        studio_shows(right, situation="offline")
        late.fill("#comment textarea", "Go <Ann>!")
        late.click("#comment button")
        expect(late.get_by_text("Go <Ann>!").first).to_be_visible(timeout=PATIENCE)
        for side, stars in (("creator", 5), ("opponent", 3)):
            late.check(f"#rate-{side} [value='{stars}']")
            late.click(f"#rate-{side} button")
            expect(late.locator(f"#rate-{side}")).to_have_count(0, timeout=PATIENCE)
        right.wait_for_function("() => Number(document.getElementById('unsent').textContent) > 3")
        right.context.set_offline(False)
        studio_shows(right, situation="live")
        sees_moving(late, "opponent")

        # Ann reloads with chunks waiting, and has signed in again meanwhile.
        first_take = late.get_attribute(".side video", "src")
        left.route("**/chunks/creator/**", lambda route: route.abort())
        left.wait_for_function("() => Number(document.getElementById('unsent').textContent) > 1")
        sent = len(stored("creator"))
        left.reload()
        browser.sign_in(left.context, ann)
        left.unroute("**/chunks/creator/**")
        expect(late.locator(".side video").first).not_to_have_attribute("src", first_take, timeout=PATIENCE)
        takes = [row.take for row in stored("creator")]
        assert len(set(takes)) == 2
        assert takes.count(takes[0]) >= sent + 2
        sees_moving(late, "creator")

        # Bob's last chunks wait in his browser until he opens another page.
        # Ann's last chunk is held back, so that his can be counted.
        right.route("**/chunks/opponent/**", lambda route: route.abort())
        left.route("**/*is_last=true", lambda route: route.abort())
        left.click("#end")
        studio_shows(right, situation="sending")
        # A page that closes takes with it what IndexedDB has not yet written.
        wait_until(lambda: right.evaluate(HAS_STORED_LAST_CHUNK), 120)
        recorded_bytes = right.evaluate("recordedBytes")
        right.goto("about:blank")
        right.unroute("**/chunks/opponent/**")
        right.goto(url.partition("/duels")[0])
        wait_until(lambda: stored("opponent")[-1].is_last or left.wait_for_timeout(50), 120)
        assert sum(row.size for row in stored("opponent")) == recorded_bytes
        left.unroute("**/*is_last=true")
        studio_shows(left, situation="over")
        left.close()
        right.close()

        wait_until(lambda: arena.fresh(duel).youtube_url, 240)
        late.wait_for_function("() => document.getElementById('recording').duration > 0")
        shown_seconds = late.evaluate("document.getElementById('recording').duration")
        ended, recording = arena.fresh(duel), storage.recording_path(site, duel.id)
        assert shown_seconds == pytest.approx(ended.ended_at - ended.started_at, abs=0.25)

    ann_s, bob_s = footage.halves(recording)
    assert len(bob_s) / 25 == pytest.approx(shown_seconds, abs=0.1)
    assert min(len(set(ann_s)), len(set(bob_s))) > len(bob_s) / 10
    # Bob's side is black only until his studio has heard of the start.
    is_lit = [max(picture) > 40 for picture in bob_s]
    assert all(is_lit[is_lit.index(True) :])
    assert max(footage.sound(recording)) > 500
    [video] = footage.practice_videos(site)
    assert (video.resource["snippet"]["title"], video.sha256) == (
        "Kettles ‹b› {price}",
        hashlib.sha256(recording.read_bytes()).hexdigest(),
    )
    assert video.id in ended.youtube_url
    assert (arena.rows(tables.chunks), storage.chunk_folder(site, duel.id).exists()) == ([], False)

    [impression] = arena.rows(tables.impressions)
    advertising.click(site, cat, impression.id)
    arena.wait(site.settings.rating_seconds + 3600)
    assert [people.profile(site, None, name).person.elo for name in ("ann", "bob")] == [1516, 1484]
    # 11 cents: 2 for the platform, and 9 shared 5 to 3.
    assert [earnings.of_person(site, side).total_cents for side in (ann, bob)] == [6, 3]
    assert earnings.of_platform(site, admin).total_cents == 2
