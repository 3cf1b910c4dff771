from loguru import logger

from clipferry.app.logging.setup import silence_logs, start_logs
from clipferry.data_dir import DataDir


def test_the_log_is_read_newest_first_and_stores_nothing(clipferry):
    home = DataDir.find()
    assert "The log is empty" in clipferry("log").err
    assert not home.database.exists()

    start_logs(home, "info")
    for number in range(201):
        logger.info("upload.started", title=f"พัดลม {number}")
    logger.info("upload.completed", title="ร่ม\x1b[2J")
    silence_logs()
    with (home.logs / "clipferry.jsonl").open("a") as file:
        file.write("half a line\n")

    ran = clipferry("log")
    assert ran.out.splitlines()[0].endswith("Normal · Upload finished · ร่ม[2J")
    assert "newest 200 lines" in ran.err
    assert "Damaged lines left out: 1" in ran.err
    found = clipferry("log", "ร่ม", "--json").json
    assert ([line["event"] for line in found["lines"]], found["has_more"]) == (["upload.completed"], False)
    missing = clipferry("log", "หม้อ")
    assert (missing.status, missing.out, missing.err.strip()) == (0, "", "No line matches")
