"""Lists the public names, one to a line, wherever in the package they are defined.

A release adds its own to `surface.txt`: python -m tests.releases.surface
"""

import inspect
import io
import json
import re
from argparse import _SubParsersAction
from contextlib import closing, redirect_stderr, redirect_stdout
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import clipferry
from clipferry.app.logging.setup import silence_logs
from clipferry.bus.envelope import Payload
from clipferry.cli.main import main as command_line
from clipferry.cli.parser import build_parser
from clipferry.domain.problems.catalog import KINDS
from clipferry.domain.settings import Settings
from clipferry.store.tables.full_schema import schema
from tests.support.orders import write_report
from tests.support.world import QUICK, World

RELEASED = Path(__file__).with_name("surface.txt")
SAMPLES = Path(__file__).parent.parent / "samples"
LOG_EVENT = re.compile(r'(?:\.(?:debug|info|warning|error|exception)\(\s*|"[A-Z]+", )"(\w+\.[\w.]+)"')
PRACTICE = {
    "faults": "Refuse HtmlError Portal Reset Stall KeepOnly LoseReply ExpireSession ExpireToken"
    " DAILY_UPLOADS_SPENT UNITS_SPENT CHANNEL_CAPPED",
    "identity": "client_config",
    "host": "PracticeHost",
    "rules": "Rules",
    "server": "PracticeServer",
}


def flags(parser, command="clipferry"):
    yield f"command {command}"
    for action in parser._actions:
        if isinstance(action, _SubParsersAction):
            for name, below in action.choices.items():
                yield from flags(below, f"{command} {name}")
        else:
            for flag in set(action.option_strings or [action.metavar or action.dest]) - {"-h", "--help"}:
                yield f"command {command} {flag}"
                yield from (f"command {command} {flag}={choice}" for choice in action.choices or ())


def messages(kind=Payload):
    if "TYPE" in vars(kind) and kind.__module__.startswith("clipferry"):
        yield f"message {kind.TYPE}"
        yield from (f"message {kind.TYPE} {field}" for field in kind.model_fields)
    for below in kind.__subclasses__():
        yield from messages(below)


def practice_names():
    for module, names in PRACTICE.items():
        for name in names.split():
            value = getattr(import_module(f"clipferry.practice.{module}"), name)
            yield f"practice {module}.{name}"
            for place, parameter in enumerate(inspect.signature(value).parameters if callable(value) else ()):
                yield f"practice {module}.{name} argument {place} {parameter}"


def declared():
    """What the source declares."""
    yield from flags(build_parser(str))
    yield from (f"setting {key} = {json.dumps(value)}" for key, value in Settings().flat().items())
    yield from (f"problem {code}" for code in KINDS)
    Payload.of_type("")
    yield from messages()
    for file in Path(clipferry.__file__).parent.rglob("*.py"):
        yield from (f"log {event}" for event in LOG_EVENT.findall(file.read_text("utf-8")))
    yield from (f"column {column}" for table in schema.tables.values() for column in table.columns)
    yield from practice_names()


def keys(value, path):
    yield path
    if isinstance(value, dict):
        for key, below in value.items():
            yield from keys(below, f"{path}.{key}")
    elif isinstance(value, list):
        for item in value:
            yield from keys(item, f"{path}[]")


def answered(world):
    """The keys of what the commands print with `--json`, in a seller's ordinary day."""
    found = set()

    def ask(command, *arguments):
        with redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as out, redirect_stderr(io.StringIO()):
            command_line([*command.split(), *map(str, arguments), "--json"], None)
        answer = json.loads(out.buffer.getvalue())
        found.update(keys(answer, f"json {command} "))
        return answer

    fan, lamp = world.product("fan"), world.product("lamp")
    (world.folder / "products" / "empty").mkdir()
    ask("check", fan.parent)
    uploaded = ask("upload", fan)["tasks"][0]["id"]
    ask("add", lamp)
    waiting = ask("tasks")["tasks"][-1]["id"]
    for command in ("pause", "resume", "front", "cancel", "retry", "delete"):
        ask(command, waiting)
    ask("edit", uploaded, "--title", "Another", "--preview")
    ask("edit", uploaded, "--title", "Another")
    ask("undo")
    ask("relink", lamp)
    ask("match", lamp)
    ask("earnings import", write_report(world.folder / "orders.csv", {"name": "fan"}))
    ask("products import", SAMPLES / "shopee" / "links-en.csv", "--into", world.folder / "imported")
    ask("products page", world.folder / "links.html")
    ask("templates export", world.folder / "templates.json")
    ask("templates import", world.folder / "templates.json")
    ask("watch add", lamp, "--privacy", "private")
    ask("webhook add", "http://127.0.0.1:9/")
    ask("settings set", "workers", 2)
    ask("backup create")
    lists = ("account", "backup", "dead-letters", "templates", "watch", "webhook")
    for command in ("earnings", "report", "quota", "doctor", "team status", *(f"{n} list" for n in lists)):
        ask(command)
    ask("pause", "no such clip")
    return found


def main():
    silence_logs()
    with TemporaryDirectory() as folder, closing(World(Path(folder))) as world:
        place = {"CLIPFERRY_HOME": str(world.home.base), "CLIPFERRY_API_URL": world.server.url}
        with mock.patch.dict("os.environ", place, PYTHON_KEYRING_BACKEND="keyring.backends.fail.Keyring"):
            world.open()
            world.set(QUICK)
            world.connect()
            names = {*declared(), *answered(world)}
    names.update(RELEASED.read_text("utf-8").splitlines() if RELEASED.exists() else ())
    RELEASED.write_text("".join(f"{name}\n" for name in sorted({name.strip() for name in names})), "utf-8")


if __name__ == "__main__":
    main()
