from clipferry.features.templates.commands import DeleteTemplate, SaveTemplate
from clipferry.features.templates.service import TemplatesService
from tests.support.world import CHANNEL


def test_a_channels_defaults_beat_the_general_ones_and_yield_to_a_product(world, clipferry):
    def planned(folder, *flags):
        (clip,) = clipferry("check", folder, *flags, "--json").json["clips"]
        return clip["privacy"], clip["category_id"], clip["title"]

    def template(name):
        return (
            world.app.service(TemplatesService).all()[-1].model_copy(update={"name": name, "titles": (name,)})
        )

    world.do(SaveTemplate(template=template("general")))
    world.do(SaveTemplate(template=template("mine")))
    own = f"channels.{world.app.queries.channels()[0].title}"
    for key, value in {
        "defaults.privacy": "public",
        "defaults.video_template": "general",
        f"{own}.privacy": "unlisted",
        f"{own}.category_id": "26",
        f"{own}.video_template": "mine",
        f"{own}.affiliate_id": "123",
        "auto_tags": "พัดลม: เย็น, ร้อน; lamp: light",
    }.items():
        assert clipferry("settings", "set", key, value).out == f"{key} = {value}\n"
    assert f"channels.{CHANNEL}.affiliate_id = 123" in clipferry("settings", "get").out

    plain, says = world.product(), world.product("lamp", youtube={"privacy": "private"})
    assert planned(plain) == ("unlisted", "26", "mine")
    assert (planned(says)[0], planned(says, "--privacy", "public")[0]) == ("private", "public")
    assert "เย็น" in world.preview(plain)[0].metadata.tags
    assert clipferry("watch", "add", plain.parent, "--json").json["privacy"] == "unlisted"

    world.do(SaveTemplate(template=template("renamed"), replaces="mine"))
    assert planned(plain)[2] == "renamed"
    world.do(DeleteTemplate(name="renamed"))
    clipferry("settings", "set", f"{own}.privacy", "")
    assert planned(plain) == ("public", "26", "general")

    for key, value, code in (
        ("channels.nobody.privacy", "public", "unknown_channel"),
        (f"{own}.privacy", "secret", "bad_setting"),
        (f"{own}.workers", "1", "unknown_setting"),
        (f"{own}.short_template", "nothing", "unknown_template"),
        ("auto_tags", "no colon", "bad_setting"),
    ):
        assert clipferry("settings", "set", key, value, "--json").json["error"]["code"] == code


def test_reading_every_setting_makes_no_data_folder(clipferry, tmp_path):
    assert "defaults.video_template = standard" in clipferry("settings", "get").out
    assert not (tmp_path / "home").exists()
