from clipferry.practice.faults import Refuse
from tests.features.reports.reading import lines_of


def test_a_report_as_words_json_and_files(world, clipferry, tmp_path):
    world.set({"workers": 1, "retry.max_attempts": 1})
    world.queue(clips=2)
    world.server.faults.add("upload.send", Refuse(500))
    world.finish()

    told = clipferry("report", "--period", "month")
    assert told.status == 0
    assert "Success rate: 50% (1 of 2)" in told.out
    assert "Press Retry" in told.out
    assert all(task.metadata.title in told.out for task in world.tasks)

    report = clipferry("report", "--json", "--out", tmp_path / "a.csv").json
    assert (report["uploaded"], report["failed"], report["file"]) == (1, 1, str(tmp_path / "a.csv"))
    assert {clip["task_id"]: clip["status"] for clip in report["clips"]} == {
        task.id: task.status for task in world.tasks
    }

    assert clipferry("report", "--back", 2, "--out", tmp_path / "a.pdf").status == 0
    assert "No clip was uploaded in this period." in lines_of((tmp_path / "a.pdf").read_bytes())

    for flags, status, words in [
        (("--out", tmp_path / "a.xlsx"), 1, ".csv or .pdf"),
        (("--channel", "UCnobody"), 1, "UCnobody"),
        (("--back", "-1"), 2, "0-999"),
    ]:
        refused = clipferry("report", *flags)
        assert (refused.status, words in refused.err) == (status, True)
