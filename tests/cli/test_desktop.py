import json
import sys
import zipfile
from pathlib import Path

from loguru import logger

from clipferry.app.logging.setup import start_logs
from clipferry.data_dir import DataDir
from clipferry.desktop.launch import LaunchRequest
from clipferry.practice.identity import client_config
from tests.support.world import MIB, wait_until


def unpacked(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def test_open_passes_on_its_folders_and_its_data_folder(clipferry, windows, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert clipferry("open", "พัดลม", "--hidden", "--data-folder", "shop").status == 0
    assert windows == [(DataDir(Path.cwd() / "shop"), LaunchRequest((Path.cwd() / "พัดลม",), hidden=True))]


def test_start_at_login_follows_the_command_line(clipferry, tmp_path, prepare_home):
    prepare_home(DataDir.find())
    for value, entries in (("true", 1), ("false", 0)):
        assert clipferry("settings", "set", "desktop.start_at_login", value).status == 0
        assert len(list(tmp_path.glob("config/autostart/*.desktop"))) == entries


def test_a_support_file_made_in_mid_upload_holds_no_secret(world, clipferry, tmp_path, monkeypatch):
    start_logs(world.home, "debug")
    world.set({"upload.limit_mbps": 1, "shopee.affiliate_id": "15300000007"})
    world.queue(size=4 * MIB)
    world.app.work()
    request = wait_until(lambda: next((r for r in world.server.requests if "upload_id" in r.query), None))
    session, token = request.query["upload_id"], request.headers["Authorization"].split()[1]
    client_secret = client_config(world.server.url)["installed"]["client_secret"]
    user, passphrase, password = tmp_path / "สมชาย", "รหัส ลับ\\1", "hunter two"
    monkeypatch.setattr(Path, "home", lambda: user)
    logger.error(
        "library.chatter",
        quoted=[f"/videos?upload_id={session}", f"Bearer {token}", repr({"client_secret": client_secret})],
        body=json.dumps({"refresh_token": "long-lived"}),
        said=[passphrase, password, "https://somchai:other-proxy@127.0.0.1:9"],
        files=[user / "clip.mp4", repr(world.home.database)],
    )
    monkeypatch.setenv("CLIPFERRY_PASSPHRASE", passphrase)
    monkeypatch.setenv("HTTPS_PROXY", "http://somchai:hunter%20two@127.0.0.1:9")

    file = tmp_path / "support.zip"
    assert clipferry("support-file", file, "--json").json == {"file": str(file)}
    files = unpacked(file)
    assert set(files) == {"system.json", "settings.json", "counts.json", "logs/clipferry.jsonl"}
    assert json.loads(files["counts.json"])["clips"]["active"] == 1
    assert json.loads(files["settings.json"])["upload.limit_mbps"] == 1
    assert json.loads(files["system.json"])["python"] == sys.version.split()[0]
    lines = [json.loads(line) for line in files["logs/clipferry.jsonl"].splitlines()]
    assert "library.chatter" in [line["event"] for line in lines]
    everything = "".join(files.values()) + json.dumps(lines, ensure_ascii=False)
    secrets = (session, token, client_secret, "long-lived", "รหัส", "hunter", "other-proxy", "15300000007")
    assert [each for each in (*secrets, "สมชาย", "somchai", tmp_path.name) if each in everything] == []


def test_a_data_folder_that_does_not_open_still_gives_a_support_file(clipferry, tmp_path):
    (tmp_path / "home").write_text("a file, where the folder should be")
    assert clipferry("support-file", tmp_path / "support.zip").status == 0
    assert "system.json" in unpacked(tmp_path / "support.zip")
    nowhere = clipferry("support-file", tmp_path / "missing" / "support.zip")
    assert nowhere.status == 1
    assert "support.zip" in nowhere.err
