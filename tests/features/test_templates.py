import pytest

from clipferry.domain.problems import Refusal
from clipferry.domain.text.template_library import Template
from clipferry.features.queueing.commands import StartUpload
from clipferry.features.templates import commands
from clipferry.features.templates.service import TemplatesService
from tests.support.world import codes


def refusal(world, command):
    with pytest.raises(Refusal) as refused:
        world.do(command)
    return refused.value.problem.code


def save(name, *titles, replaces=None):
    return commands.SaveTemplate(
        template=Template(name=name, titles=titles, description=""), replaces=replaces
    )


def test_a_default_follows_its_template_through_a_rename_and_a_delete(stepped):
    def default():
        return stepped.app.service(TemplatesService).library().default("video")

    stepped.do(save("a", "x"))
    stepped.do(commands.SetDefaultTemplate(kind="video", name="A"))
    stepped.do(save("b", "y", replaces="a"))
    assert (default().name, stepped.app.service(TemplatesService).library().find("a")) == ("b", None)
    assert refusal(stepped, save("Review", "y", replaces="b")) == "template_name_taken"
    assert refusal(stepped, save(" ", "y")) == "template_unnamed"
    assert refusal(stepped, save("c", " ")) == "template_untitled"
    assert refusal(stepped, save("c", "y" * 30_000)) == "template_too_long"
    assert refusal(stepped, save("c", "{prise}")) == "template_variable"
    assert refusal(stepped, commands.DeleteTemplate(name="review")) == "template_built_in"
    assert refusal(stepped, commands.DeleteTemplate(name="c")) == "unknown_template"
    stepped.do(commands.DeleteTemplate(name="b"))
    assert default().name == "standard"


def test_the_link_number_that_was_shown_is_kept_for_good(stepped):
    fan, hat, cup = (stepped.product(name) for name in ("fan", "hat", "cup"))
    shown = {folder: stepped.preview(folder, template="short-link-en") for folder in (fan, hat)}
    unnumbered = stepped.preview(cup)
    stepped.do(StartUpload(videos=shown[fan]))
    (refused,) = stepped.do(StartUpload(videos=shown[hat]))["refused"]
    assert refused["problem"]["code"] == "link_number_taken"
    stepped.do(StartUpload(videos=unnumbered))
    stepped.add(hat, stepped.product("fan", clips=["second.mp4"]), template="short-link-en")
    assert sorted(task.metadata.title for task in stepped.tasks) == [
        "Spotted: fan | link no. 1",
        "cup",
        "fan | link no. 1",
        "hat | link no. 3",
    ]


def test_earlier_batches_count_towards_the_warnings(stepped, monkeypatch):
    monkeypatch.setattr("clipferry.domain.planning.risks.PUBLIC_CLIPS_A_DAY", 1)
    same = {"title": "x", "description": "y", "privacy": "public"}
    stepped.add(stepped.product("fan"), **same)
    stepped.finish()
    hat = stepped.product("hat")
    assert codes(stepped.preview(hat, **same)[0]) == [
        "repeated_title",
        "repeated_description",
        "public_flood",
    ]
    stepped.clock.advance(days=1)
    assert codes(stepped.preview(hat, privacy="public")[0]) == []
