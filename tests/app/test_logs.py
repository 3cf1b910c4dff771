import json
import subprocess
import sys

from loguru import logger

from clipferry.app.logging.setup import log_files, silence_logs, start_logs
from clipferry.data_dir import DataDir


def test_a_traceback_holds_no_secret(tmp_path):
    home = DataDir(tmp_path)
    start_logs(home, "info")
    secret = "s3" + "cret"
    try:
        raise ValueError(
            f"PUT /v?upload_id={secret}&a=1 Bearer {secret} 'refresh_token': '{secret}' {{braces}}"
        )
    except ValueError:
        logger.exception("it.crashed")
    silence_logs()
    text = (home.logs / "clipferry.jsonl").read_text()
    assert secret not in text
    assert "upload_id=…&a=1" in json.loads(text)["data"]["traceback"]


def test_the_log_is_rotated(tmp_path):
    home = DataDir(tmp_path)
    start_logs(home, "info")
    for _ in range(12):
        logger.info("long", padding="x" * 1_000_000)
    silence_logs()
    sizes = [path.stat().st_size for path in home.logs.iterdir()]
    assert (len(sizes), max(sizes) <= 5_000_000) == (3, True)


OTHER_CLIPFERRY = """
from loguru import logger
from clipferry.app.logging.setup import start_logs
from clipferry.data_dir import DataDir
start_logs(DataDir.find(), "info")
for _ in range(6):
    logger.info("other", padding="x" * 1_000_000)
"""


def test_a_shared_log_is_rotated_by_one_and_followed_by_the_other():
    start_logs(home := DataDir.find(), "info")
    logger.info("before")
    subprocess.run([sys.executable, "-c", OTHER_CLIPFERRY], check=True)
    logger.info("after")
    silence_logs()
    events = [
        [json.loads(line)["event"] for line in file.read_bytes().splitlines()]
        for file in log_files(home.logs)
    ]
    assert events == [["other", "other", "after"], ["before", *["other"] * 4]]
