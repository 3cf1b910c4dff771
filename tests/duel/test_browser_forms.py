"""Forms in Chromium: double taps, and text that must outlive the page."""

import pytest

from clipduel.services import offers
from clipduel.services.identity import sessions
from clipduel.store import tables
from tests.duel.arena import serving
from tests.duel.chromium import chromium, shows

# The first tap reaches the server but the page stays, as on a slow phone line.
DOUBLE_TAP = """async (button) => {
  const { form } = button;
  const body = new URLSearchParams(new FormData(form));
  await fetch(form.action, { method: "POST", body, redirect: "manual" });
  button.click();
  button.click();
}"""


@pytest.mark.timeout(300)
def test_double_taps_do_one_thing_and_typed_text_is_kept(arena):
    arena.set(avatar_bytes=2**20)
    with serving(arena.environment) as (_, url), chromium(arena) as browser:
        page = browser.open(None, f"{url}/sign-up?next=/create")
        for name, value in {
            "email": "ann@example.com",
            "username": "ann",
            "password": arena.PASSWORD,
        }.items():
            page.fill(f"[name={name}]", value)
        page.locator("#sign-up button").evaluate(DOUBLE_TAP)
        shows(page, "Save your recovery codes")

        page.fill("[name=title]", "Rival kettles")
        [ann] = arena.rows(tables.people)
        sessions.revoke(arena.site, ann, arena.rows(tables.sessions)[0].id)
        page.click("#create button")
        page.fill("#sign-in [name=name]", "ann")
        page.fill("#sign-in [name=password]", arena.PASSWORD)
        page.click("#sign-in button")
        page.wait_for_url(f"{url}/create")
        assert page.input_value("[name=title]") == "Rival kettles"
        page.locator("#create button").evaluate(DOUBLE_TAP)
        page.wait_for_url(f"{url}/duels/1")

        offers.ask(arena.site, arena.person("bob"), 1)
        page.goto(f"{url}/offers")
        page.get_by_role("button", name="Accept").evaluate(DOUBLE_TAP)
        shows(page, "I agree to publication")
        page.goto(f"{url}/create")
        assert (page.input_value("[name=title]"), len(arena.rows(tables.duels))) == ("", 1)

        page.goto(f"{url}/settings")
        page.fill("[name=bio]", "Half a thought")
        page.fill("#email [name=password]", arena.PASSWORD)
        with page.expect_navigation():
            page.click("#email button")
        assert page.input_value("[name=bio]") == "Half a thought"
        page.set_input_files(
            "[name=avatar]", {"name": "a.png", "mimeType": "image/png", "buffer": bytes(2**21)}
        )
        assert "PNG, JPEG or WebP, up to" in page.eval_on_selector(
            "[name=avatar]", "(input) => input.validationMessage"
        )
