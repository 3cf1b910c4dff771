"""A whole duel in Chromium, with its fake camera."""

import hashlib
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from clipduel.broadcast import files
from clipduel.services import advertising, earnings, people
from clipduel.store import tables
from clipduel.web.visitors import SESSION_COOKIE
from tests.duel import footage
from tests.duel.arena import serving
from tests.support.world import wait_until

PATIENCE = 120_000
# Safari records only MP4.
NO_WEBM = """{
  const isSupported = MediaRecorder.isTypeSupported;
  MediaRecorder.isTypeSupported = (type) => type.includes("mp4") && isSupported(type);
}"""
COUNT_CHUNKS = """{
  window.recorded = [];
  const start = MediaRecorder.prototype.start;
  MediaRecorder.prototype.start = function (slice) {
    this.addEventListener("dataavailable", ({ data }) => data.size && recorded.push(data.size));
    start.call(this, slice);
  };
}"""
NOTE_PICTURE = """(video) => {
  if (video.paused || video.readyState < video.HAVE_CURRENT_DATA) return 0;
  const canvas = Object.assign(document.createElement("canvas"), { width: 32, height: 24 });
  canvas.getContext("2d").drawImage(video, 0, 0, 32, 24);
  return (video.pictures ??= new Set()).add(canvas.toDataURL()).size;
}"""


@pytest.fixture
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "These tests need Chromium on the PATH. On Debian: apt-get install chromium"
    flags = ["--use-fake-device-for-media-stream=fps=10", "--use-fake-ui-for-media-stream"]
    # Without a graphics card, imitating one takes more of the processor than the duel does.
    flags += ["--disable-gpu", "--disable-software-rasterizer"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=flags)


def sees_moving(page, *sides):
    for side in sides:
        video = page.locator(f".side[data-side={side}] video").element_handle()
        video.evaluate("(video) => video.pictures?.clear()")
        page.wait_for_function(f"(video) => ({NOTE_PICTURE})(video) > 5", arg=video, polling=100)


def reaches(page, situation):
    expect(page.locator("#studio")).to_have_attribute("data-situation", situation, timeout=PATIENCE)


@pytest.mark.timeout(600)
def test_two_go_live_a_third_watches_and_the_recording_is_published(arena, browser):
    arena.set(chunk_seconds=1, heartbeat_seconds=1, picture_height=96, practice_channel=True)
    site, (ann, bob, cat), faults = arena.site, arena.people("ann", "bob", "cat"), []
    duel = arena.accepted(ann, bob, title="Kettles <b> {price}")
    dates = {"starts_at": arena.now() - 60, "ends_at": arena.now() + 3600}
    admin = arena.person("admin", "admin")
    advertising.create(site, admin, title="Tea", url="https://example.com/", budget_cents=100, **dates)

    def visit(person, path, script=""):
        context = browser.new_context(base_url=url, viewport={"width": 400, "height": 700})
        context.set_default_timeout(PATIENCE)
        context.add_cookies([{"name": SESSION_COOKIE, "value": arena.token(person), "url": url}])
        context.add_init_script(script)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: print(person.username, line.text))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(f"/duels/{duel.id}{path}")
        return page

    def stored(side):
        return [row for row in arena.rows(tables.chunks) if row.side == side]

    with serving(arena.environment) as (_, url):
        left, right = visit(ann, "/studio", NO_WEBM), visit(bob, "/studio", COUNT_CHUNKS)
        left.click("#consent button")
        reaches(left, "unagreed")
        expect(left.locator("#go-live")).to_be_disabled()
        right.click("#consent button")
        reaches(right, "ready")
        left.click("#go-live")
        sees_moving(left, "opponent")
        sees_moving(right, "creator")

        wait_until(lambda: min(len(stored("creator")), len(stored("opponent"))) > 5)
        assert {row.media_type[:9] for row in arena.rows(tables.chunks)} == {"video/mp4", "video/web"}
        late = visit(cat, "")
        sees_moving(late, "creator", "opponent")

        right.context.set_offline(True)
        reaches(right, "offline")
        late.fill("#comment textarea", "Go <Ann>!")
        late.click("#comment button")
        expect(late.get_by_text("Go <Ann>!").first).to_be_visible(timeout=PATIENCE)
        for side, stars in (("creator", 5), ("opponent", 3)):
            late.check(f"#rate-{side} [value='{stars}']")
            late.click(f"#rate-{side} button")
            expect(late.locator(f"#rate-{side}")).to_have_count(0, timeout=PATIENCE)
        right.wait_for_function("() => Number(document.getElementById('unsent').textContent) > 3")
        right.context.set_offline(False)
        reaches(right, "live")
        sees_moving(late, "opponent")

        first_take = late.get_attribute(".side video", "src")
        left.reload()
        expect(late.locator(".side video").first).not_to_have_attribute("src", first_take, timeout=PATIENCE)
        assert len({row.take for row in stored("creator")}) == 2
        sees_moving(late, "creator")

        # Bob is offline at the end too. Ann's last chunk is held back, so that his can be counted.
        right.context.set_offline(True)
        reaches(right, "offline")
        left.route("**/*is_last=true", lambda route: route.abort())
        left.click("#end")
        wait_until(lambda: arena.fresh(duel).state == "completed" or left.wait_for_timeout(50))
        right.context.set_offline(False)
        reaches(right, "over")
        assert [row.size for row in stored("opponent")] == [*right.evaluate("recorded"), 0]
        left.unroute("**/*is_last=true")
        reaches(left, "over")
        left.close()
        right.close()

        wait_until(lambda: arena.fresh(duel).youtube_url, 240)
        late.wait_for_function("() => document.getElementById('recording').duration > 0")
        shown_seconds = late.evaluate("document.getElementById('recording').duration")
        ended, recording = arena.fresh(duel), files.recording(site, duel.id)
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
    assert (arena.rows(tables.chunks), files.workshop(site, duel.id).exists(), faults) == ([], False, [])

    [impression] = arena.rows(tables.impressions)
    advertising.click(site, cat, impression.id)
    arena.wait(site.settings.rating_seconds + 3600)
    assert [people.profile(site, None, name).person.elo for name in ("ann", "bob")] == [1516, 1484]
    # 11 cents: 2 for the platform, and 9 shared 5 to 3.
    assert [earnings.of(site, side).total_cents for side in (ann, bob)] == [6, 3]
    assert earnings.of_platform(site, admin).total_cents == 2
