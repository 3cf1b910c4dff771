"""What a released Clipferry stored opens whole in this one."""

import json
import shutil
from pathlib import Path

import pytest

from clipferry.practice.identity import client_config
from clipferry.practice.server import PracticeServer
from clipferry.store.tables import REVISION
from tests.releases.record import PASSPHRASE, RELEASES
from tests.support.world import KIB, sha256

KEPT = sorted(RELEASES.glob("format-*.tar.xz"))
FREE_TO_CHANGE = {"message", "reachable", "templates"}


def as_far_as(known, answer):
    """The answer, without keys that were added since, or that depend on the release or the machine."""
    if isinstance(known, dict) and isinstance(answer, dict):
        return {key: as_far_as(known[key], answer.get(key)) for key in known.keys() - FREE_TO_CHANGE}
    if isinstance(known, list) and isinstance(answer, list) and len(known) == len(answer):
        return list(map(as_far_as, known, answer))
    # The archives were recorded on Linux, and Windows writes their paths with its own slashes.
    return Path(answer) if isinstance(answer, str) and str(known).startswith("/tmp/") else answer


def test_the_current_format_is_kept():
    assert KEPT[-1].name == f"format-{REVISION}.tar.xz", "run: python -m tests.releases.record"


@pytest.mark.parametrize("archive", KEPT, ids=lambda archive: archive.name)
def test_it_answers_as_it_did_and_finishes_its_upload(archive, clipferry, tmp_path, monkeypatch):
    shutil.unpack_archive(archive, tmp_path, filter="data")
    monkeypatch.setenv("CLIPFERRY_PASSPHRASE", PASSPHRASE)
    answers = json.loads((tmp_path / "answers.json").read_bytes())
    for question, known in answers.items():
        assert as_far_as(known, clipferry(*question.split(), "--json").json) == as_far_as(known, known)
    templates = {each["name"]: each for each in clipferry("templates", "list", "--json").json["templates"]}
    assert templates["ของฉัน"]["titles"] == ["ลอง {product_name} {video_number}"]

    with PracticeServer(tmp_path / "youtube") as server:
        monkeypatch.setenv("CLIPFERRY_API_URL", server.url)
        (tmp_path / "client.json").write_text(json.dumps(client_config(server.url)))
        assert clipferry("account", "setup", tmp_path / "client.json").status == 0
        assert clipferry("watch", "remove", answers["watch list"]["watches"][0]["folder"]).status == 0
        clipferry("relink", tmp_path / "products")
        clipferry("add", tmp_path / "products" / "พัดลม" / "clip1.mp4")
        tasks = clipferry("run", "--json").json["tasks"]

        statuses = ["completed", "completed", "failed", "paused", "cancelled", "completed"]
        assert [task["status"] for task in tasks] == statuses
        assert server.bytes_received == (300 - 256) * KIB
        assert len(server.videos) == 3
        assert server.videos[-1].sha256 == sha256(tmp_path / "products" / "กระเป๋า" / "clip1.mp4")
        assert clipferry("undo").status == 0
        assert server.videos[0].resource["snippet"]["title"] == "ลอง พัดลม 1"
