from tests.support.world import wait_until


def test_edit_and_undo_reach_youtube_and_start_no_upload(world, clipferry):
    schedule = {"start": "2099-01-05 18:00", "every_hours": 24}
    world.queue(youtube={"title": "Fan", "description": "a\nold link\nz"}, schedule=schedule)
    world.finish()
    world.restart()
    world.queue("lamp")
    published = world.tasks[0].id

    def on_youtube(field):
        (only,) = world.server.videos
        return only.resource["snippet"][field]

    preview = clipferry("edit", published, "--replace", "old", "new", "--preview", "--json")
    assert (preview.json["units"], preview.json["clips"][0]["changes"]) == (51, ["description"])
    assert "- … old link …\n    + … new link …" in preview.err
    assert on_youtube("title") == "Fan"

    edited = clipferry("edit", published, "--title", "พัดลม", "--json")
    assert (edited.status, edited.json["changed"], on_youtube("title")) == (0, 1, "พัดลม")
    assert (clipferry("undo").status, on_youtube("title")) == (0, "Fan")
    assert clipferry("edit", published, "--template", "no such").status == 1
    assert world.statuses == ["completed", "pending"]

    paused = clipferry("pause", "--all")
    assert f"YouTube will still publish 1 clip\n{published[:8]}  5 Jan 2099 18:00  Fan" in paused.out
    assert clipferry("cancel", world.tasks[1].id, "--json").json == {"changed": 1}

    world.server.stop()
    offline = clipferry("edit", published, "--tags", "fan", "--json").json
    assert (offline["waiting"], offline["waits"][0]["code"]) == (1, "offline")
    world.server.start()

    world.app.work()
    wait_until(lambda: world.app.orchestrator.status.role == "working")
    assert (clipferry("edit", published, "--description", "b").status, on_youtube("description")) == (0, "b")

    assert on_youtube("tags") == ["fan"]

    world.set({"quota.units_per_day": 60})
    held = clipferry("edit", published, "--title", "Tomorrow")
    assert (held.status, on_youtube("title")) == (0, "Fan")
    assert "Still to do on YouTube: 1.\nNote: Today's quota for changing clips" in held.out
