"""Keeps a data folder as this release writes it: python -m tests.releases.record

Run it once for each release that changes a stored format, and never again for that release.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from clipferry.app.logging.setup import silence_logs
from clipferry.practice.faults import Refuse, Stall
from clipferry.store.tables import REVISION
from tests.support.orders import write_report
from tests.support.world import KIB, OTHER_CHANNEL, World

RELEASES = Path(__file__).parent
PASSPHRASE = "for the practice server only"
QUESTIONS = ("tasks", "account list", "settings get", "templates list", "watch list", "earnings")
_COMMAND = (sys.executable, "-m", "clipferry")


def clipferry(*arguments):
    done = subprocess.run([*_COMMAND, *map(str, arguments), "--json"], capture_output=True, check=False)
    answer = json.loads(done.stdout)
    assert "error" not in answer, answer
    return answer


def live_a_little(world):
    world.connect()
    world.connect(OTHER_CHANNEL)
    channel = next(each.id for each in world.app.queries.channels() if each.id != OTHER_CHANNEL)
    world.set({"language": "th", "workers": 1, "thumbnail.auto": False, "defaults.channel": channel})
    world.close_app()

    template = world.folder / "template.json"
    template.write_text(json.dumps([{"name": "ของฉัน", "title": "ลอง {product_name} {video_number}"}]))
    clipferry("templates", "import", template)
    world.server.faults.add("videos.insert", Refuse(400, "invalidTitle"), skip=2)
    clipferry("upload", world.product("พัดลม", 3, youtube={"playlist": "ของใช้"}), "--template", "ของฉัน")
    clipferry("edit", clipferry("tasks")["tasks"][0]["id"], "--title", "ชื่อใหม่")

    schedule = {"start": "2090-01-05 18:00", "every_hours": 24}
    clipferry("add", world.product("แก้วน้ำ", 2, schedule=schedule), "--channel", OTHER_CHANNEL)
    *_, paused, cancelled = clipferry("tasks")["tasks"]
    clipferry("pause", paused["id"])
    clipferry("cancel", cancelled["id"])

    clipferry("earnings", "import", write_report(world.folder / "orders.csv", {"name": "พัดลม"}))
    clipferry("watch", "add", world.product("โคมไฟ"), "--privacy", "unlisted")
    clipferry("backup", "create")

    bag = world.product("กระเป๋า", size=300 * KIB)
    # An archive keeps whole seconds, and an upload is resumed only onto a file of the same time.
    os.utime(bag / "clip1.mp4", (10**9, 10**9))
    clipferry("add", bag)
    world.server.faults.add("upload.send", Stall(256 * KIB))
    with subprocess.Popen([*_COMMAND, "run"]) as half_way:
        assert world.server.faults.stalled.wait(60)
        half_way.kill()


def main():
    silence_logs()
    folder = Path(tempfile.gettempdir(), "clipferry-release")
    shutil.rmtree(folder, ignore_errors=True)
    world = World(folder)
    os.environ |= {
        "CLIPFERRY_HOME": str(world.home.base),
        "CLIPFERRY_API_URL": world.server.url,
        "CLIPFERRY_PASSPHRASE": PASSPHRASE,
        "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
    }
    try:
        world.open()
        world.set({"pacing.enabled": False})
        live_a_little(world)
    finally:
        world.close()
    answers = {question: clipferry(*question.split()) for question in QUESTIONS}
    (folder / "answers.json").write_text(json.dumps(answers, ensure_ascii=False), encoding="utf-8")
    print(shutil.make_archive(str(RELEASES / f"format-{REVISION}"), "xztar", folder))


if __name__ == "__main__":
    main()
