"""The commands that the READMEs and the reference show are real."""

import re
import shlex
from pathlib import Path

import pytest

from clipferry.cli.parser import build_parser
from tests.support.videos import make_clip

ROOT = Path(__file__).parents[2]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)


def examples(page):
    lines = "".join(blocks(page, "sh")).splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("clipferry ")]


def subcommands(parser):
    return next((action.choices for action in parser._actions if isinstance(action.choices, dict)), {})


def test_the_readme_uploads_its_product(world, clipferry, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    folder = make_clip(tmp_path / "products" / "fan" / "clip.mp4").parent
    (folder / "config.json").write_text(blocks("README.md", "json")[0], encoding="utf-8")
    assert [clipferry(*arguments).status for arguments in examples("README.md")] == [0, 0]
    assert (world.task.status, world.task.metadata.privacy) == ("completed", "public")


@pytest.mark.parametrize("language", ["sh", "json"])
def test_the_thai_readme_shows_the_same(language):
    english, thai = (
        re.sub(" +#.*", "", "".join(blocks(page, language))) for page in ("README.md", "README.th.md")
    )
    assert thai == english


def test_the_reference_shows_every_command_and_only_real_flags():
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    table = page.partition("## Commands\n")[2].strip().partition("\n\n")[0]
    commands, shown = subcommands(build_parser(lambda english, **_: english)), set()
    for cell in re.findall(r"^\| (`.*?`) \|", table, re.MULTILINE):
        named = [commands[word] for word in re.findall(r"`([a-z-]+)", cell) if word in commands]
        assert named or cell == "`clipferry`"
        parsers = [*named, *(each for parser in named for each in subcommands(parser).values())]
        flags = {flag for parser in parsers for flag in parser._option_string_actions}
        assert set(re.findall(r"--[a-z-]+", cell)) <= flags, cell
        shown.update(named)
    assert [name for name, parser in commands.items() if parser not in shown] == []


def test_the_references_commands_that_only_read_run_as_written(world, clipferry):
    page = (ROOT / "docs" / "commands.md").read_text(encoding="utf-8")
    reading = re.findall(
        r"^\| `(tasks|quota|report|earnings|log|settings get|[a-z-]+ list)\b", page, re.MULTILINE
    )
    assert len(reading) >= 9
    assert [command for command in reading if clipferry(*command.split()).status] == []
