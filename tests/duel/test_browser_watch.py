"""A viewer's page, in Chromium."""

import pytest

from clipduel.services import comments, takedowns
from tests.duel.arena import serving
from tests.duel.chromium import PATIENCE, chromium, shows
from tests.duel.footage import MP4, ffmpeg, send

# Any script of the test's counts as a touch, so the page itself tells when both sides are playing.
TELL_OF_PLAYING = """addEventListener("playing", () => {
  if ([...document.querySelectorAll(".side video")].every((video) => !video.paused)) console.log("both play");
}, true);"""
FRAGMENTED_MP4 = (
    "-f lavfi -i testsrc=d=4:s=128x96:r=10 -f lavfi -i sine=d=4 -pix_fmt yuv420p -c:v libx264 "
    "-g 10 -c:a aac -movflags frag_keyframe+empty_moov+default_base_moof -f mp4"
)
ARE_MUTED = "(videos) => videos.map((video) => video.muted)"


@pytest.mark.timeout(600)
def test_a_viewer_in_arabic_turns_the_sound_on_keeps_drafts_and_is_told_of_a_take_down(arena):
    arena.set(chunk_seconds=1, page_size=2, job_poll_seconds=1, grace_seconds=3600)
    site, (ann, bob), cat = arena.site, arena.people("ann", "bob"), arena.person("cat", language="ar")
    site.clock.advance(-10)
    duel = arena.live(ann, bob)
    site.clock.advance(10)
    first = comments.add(site, ann, duel.id, "First")
    for person, side in ((ann, "creator"), (bob, "opponent")):
        send(arena.client(person), duel, side, ffmpeg(FRAGMENTED_MP4), 4, is_last=False, media_type=MP4)

    with serving(arena.environment) as (_, url), chromium(arena) as browser:
        page = browser.open(cat, "about:blank", TELL_OF_PLAYING)
        with page.expect_console_message(lambda line: line.text == "both play", timeout=PATIENCE):
            page.goto(f"{url}/duels/{duel.id}")
        assert page.eval_on_selector_all(".side video", ARE_MUTED) == [True, True]
        page.click("#sound-on")
        assert page.eval_on_selector_all(".side video", ARE_MUTED) == [False, False]
        assert page.is_hidden("#sound-on")

        assert page.get_attribute("html", "dir") == "rtl"
        for side, is_left in (("creator", True), ("opponent", False)):
            for part in (f"[data-side={side}] figcaption", f"#corner-{side}"):
                assert (page.locator(part).bounding_box()["x"] < 100) == is_left

        thread = page.locator(f"#comment-{first.id}")
        reply = thread.locator("details:has([name=do][value=comment])").first
        reply.locator("summary").click()
        reply.locator("textarea").fill("Half a reply")
        page.fill("#comment textarea", "Half a comment")
        comments.add(site, bob, duel.id, "Second")
        thread.locator("[aria-pressed=false]").click()
        shows(page, "Second")
        assert page.input_value("#comment textarea") == "Half a comment"

        # Signing in again changes the forms' CSRF token.
        browser.sign_in(page.context, cat)
        page.click("#comment button")
        page.locator("#comments .text", has_text="Half a comment").wait_for()
        assert page.input_value("#comment textarea") == ""
        # Two newer comments have pushed its thread off the page.
        assert reply.locator("textarea").is_visible()
        assert reply.locator("textarea").input_value() == "Half a reply"

        takedowns.take_down(site, arena.person("mod", "moderator"), duel.id)
        page.locator("[data-say=taken-down]").wait_for()
        assert page.is_hidden("#heading .badge.live")
        assert page.eval_on_selector_all("video", "(videos) => videos.every((video) => video.paused)")
