import json

from loguru import logger

from clipferry.app.logging.setup import silence_logs, start_logs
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
