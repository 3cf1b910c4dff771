import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from itertools import chain
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PYPROJECT = '[build-system]\nrequires = []\nbuild-backend = "tiny_backend"\nbackend-path = ["."]\n'
NO_VENV_MODULE = "sys.modules['ensurepip'] = None"
SETTING_UP = "Setting up Clipferry"


def launch(*command, cwd=None):
    unwanted = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "PIP_", "COV")
    env = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env |= {"PIP_NO_INDEX": "1", "PYTHONUTF8": "1"}
    return subprocess.Popen([sys.executable, *command], cwd=cwd, env=env, encoding="utf-8", **pipes)


def finish(process):
    output, chatter = process.communicate()
    return process.returncode, output, chatter


def start_after(checkout, change):
    script = f"import runpy, sys; {change}; runpy.run_path('start.py', run_name='__main__')"
    return finish(launch("-c", script, cwd=checkout / "scripts"))


def make_checkout(parent):
    folder = parent / "โปรแกรม ของฉัน"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    shutil.copy(Path(__file__).with_name("tiny_backend.py"), folder)
    (folder / "pyproject.toml").write_text(PYPROJECT)
    (folder / "constraints.txt").touch()
    return folder


def test_the_life_of_a_venv(tmp_path):
    """One story, because each new venv takes seconds."""
    checkout = make_checkout(tmp_path)
    start, test = checkout / "scripts/start.py", checkout / "scripts/test.py"

    # Two first starts at once set up once, and the program gets the arguments and the working directory.
    together = [launch(start, "check", "พัดลม 1", "--json", cwd=tmp_path) for _ in range(2)]
    results = [finish(process) for process in together]
    seen = {"arguments": ["check", "พัดลม 1", "--json"], "cwd": str(tmp_path), "qt": None}
    assert [(status, json.loads(output)) for status, output, _ in results] == [(3, seen)] * 2
    assert sum(SETTING_UP in chatter for *_, chatter in results) == 1

    # The tests add their extra, after which neither script has anything to say.
    status, output, chatter = finish(launch(test, "-k", "fan", cwd=tmp_path))
    seen = json.loads(output)
    assert (status, seen["cwd"], seen["qt"], SETTING_UP in chatter) == (3, str(checkout), "offscreen", True)
    assert seen["arguments"][-2:] == ["-k", "fan"]
    assert [finish(launch(script))[2] for script in (start, test)] == ["", ""]

    # A program that outlived a signal to the script would hold its output open.
    with launch(start, "run", "--wait") as waiting:
        waiting.stdout.readline()
        waiting.terminate()
        assert waiting.stdout.read() == ""

    # New pins are installed, and a failure is explained.
    (checkout / "constraints.txt").write_text("not a pin !\n")
    status, output, chatter = finish(launch(start))
    assert (status, output, "could not be installed" in chatter) == (1, "", True)

    # A set-up that did not finish is not trusted, even with the old pins back.
    (checkout / "constraints.txt").write_text("")
    (leftover := checkout / ".venv/half-written").touch()
    assert SETTING_UP in start_after(checkout, NO_VENV_MODULE)[2]
    assert not leftover.exists()


@pytest.mark.parametrize(
    ("change", "mend"),
    [
        ("sys.version_info = (3, 9, 2)", "needs Python 3.11 or newer, and this is 3.9"),
        (NO_VENV_MODULE, f"sudo apt-get install python3.{sys.version_info[1]}-venv"),
        ("open('../.venv', 'w').close()", "a folder that you can write to"),
    ],
)
def test_a_machine_that_cannot_set_up_is_told_the_mend(tmp_path, change, mend):
    status, output, chatter = start_after(make_checkout(tmp_path), change)
    assert (status, output) == (1, "")
    assert mend in chatter
    assert "Traceback" not in chatter


def test_every_dependency_is_pinned_with_no_address():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    pins = (ROOT / "constraints.txt").read_text(encoding="utf-8")
    needed = chain(project["dependencies"], *project["optional-dependencies"].values())
    names = {re.sub("[._]", "-", re.match(r"[\w.-]+", requirement)[0].lower()) for requirement in needed}
    assert names - set(re.findall(r"^([\w-]+)[=<]=", pins, re.MULTILINE)) == set()
    assert "://" not in pins
