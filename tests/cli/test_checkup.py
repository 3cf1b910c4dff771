from pathlib import Path

from tests.support.world import CHANNEL


def test_doctor_exits_with_1_until_nothing_needs_mending(world, clipferry):
    world.server.rules.long_uploads_status = "eligible"
    ran = clipferry("doctor", "--json")
    last = ran.json["checks"][-1]
    assert (ran.status, ran.json["ok"]) == (1, False)
    assert (last["check"], last["channel_id"]) == ("verified", CHANNEL)
    assert "youtube.com/verify" in last["problem"]["message"]

    world.server.rules.long_uploads_status = "allowed"
    ran = clipferry("doctor")
    assert (ran.status, ran.out.splitlines()[-1]) == (0, "Nothing needs mending.")
    assert ran.out.count(CHANNEL) == 1


def test_doctor_and_run_name_a_wrong_clock(world, clipferry):
    world.server.rules.clock_offset_seconds = 7 * 3600
    assert clipferry("doctor", "--json").json["checks"][0]["problem"]["code"] == "clock_wrong"
    world.queue(youtube={"privacy": "public"})
    ran = clipferry("run")
    assert "clock is wrong" in ran.err
    assert "clipferry resume" in ran.out
    assert world.server.videos == []


def test_the_steps_of_a_trial_upload_join_the_checks(world, clipferry):
    ran = clipferry("doctor", "--upload", "--json")
    steps = [each for each in ran.json["checks"] if each["check"].startswith("trial_")]
    assert [(each["channel_id"], each["problem"]) for each in steps] == [(CHANNEL, None)] * 6
    assert (ran.status, ran.json["trial"]["differences"], world.server.videos) == (0, [], [])
    assert "It uses 1 upload" in ran.err

    ran = clipferry("doctor", "--upload", "--channel", "nobody", "--json")
    assert (ran.status, ran.json["checks"][-1]["problem"]["code"]) == (1, "unknown_channel")
    assert world.server.sessions_opened == 1


def test_advanced_features_are_asked_about_until_confirmed_and_are_no_fault(world, clipferry):
    ran = clipferry("doctor", "--json")
    assert (ran.status, [each["check"] for each in ran.json["to_confirm"]]) == (0, ["advanced_features"])
    assert clipferry("account", "advanced-features", "nobody").status == 1
    assert clipferry("account", "advanced-features", CHANNEL).status == 0
    assert clipferry("doctor", "--json").json["to_confirm"] == []


def test_the_pages_for_google_keep_text_as_text_and_replace_no_other_file(world, clipferry, tmp_path):
    (own := tmp_path / "index.html").write_text("mine")
    pages = ("account", "pages", tmp_path, "--name", "<ร้าน> & $5", "--email")
    assert "is not an email address" in clipferry(*pages, "me").err
    folder = Path(clipferry(*pages, "me@example.com", "--json").json["folder"])
    for page in ("index.html", "privacy.html"):
        html = (folder / page).read_text("utf-8")
        assert "&lt;ร้าน&gt; &amp; $5" in html
        assert "me@example.com" in html
    assert own.read_text() == "mine"
