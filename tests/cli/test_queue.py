import csv

from clipferry.practice.faults import LoseReply


def test_clips_are_moved_saved_and_deleted_but_one_in_doubt_stays(world, clipferry, tmp_path):
    world.server.rules.failure_reason = "codec"
    world.server.faults.add("upload.send", LoseReply(expire_session=True))
    world.queue()
    world.finish()
    world.restart()
    world.queue("lamp", youtube={"title": "=SUM(1) โคมไฟ"})
    in_doubt, lamp = world.tasks
    assert clipferry("front", lamp.id[:8], "--json").json == {"changed": 1}

    file = tmp_path / "คิว.csv"
    assert clipferry("tasks", "--out", file, "--json").json["file"] == str(file)
    assert file.read_bytes().startswith(b"\xef\xbb\xbf")
    first, second = csv.DictReader(file.read_text("utf-8-sig").splitlines())
    assert "may have reached the channel" in first["Problem"]
    assert (second["Title"], second["Clip id"]) == ("'=SUM(1) โคมไฟ", lamp.id)
    assert "End the file's name with .csv" in clipferry("tasks", "--out", tmp_path / "a.xlsx").err

    deleted = clipferry("delete", "--all", "--json")
    assert (deleted.status, deleted.json) == (1, {"changed": 1, "kept": [in_doubt.id]})
    assert "were not deleted: 1" in deleted.err
    assert clipferry("delete", lamp.id).status == 0
    assert world.task.id == in_doubt.id
