import json

from tests.support.videos import make_product


def test_a_built_in_template_needs_no_data_folder(clipferry, tmp_path):
    (clip,) = clipferry("check", make_product(tmp_path / "fan"), "--template", "review", "--json").json[
        "clips"
    ]
    assert (clip["title"], clip["problems"]) == ("รีวิว พัดลมพกพา", [])
    assert not (tmp_path / "home").exists()


def test_an_import_never_doubles_and_loses_nothing(clipferry, tmp_path):
    file, out = tmp_path / "mine.json", tmp_path / "out.json"

    def imported(*templates):
        file.write_text(json.dumps(templates))
        return clipferry("templates", "import", file, "--json")

    clipferry("templates", "export", out)
    assert clipferry("templates", "import", out, "--json").json["imported"] == []
    assert imported({"name": "mine", "title": "a"}).json["imported"] == ["mine"]
    assert imported({"name": "mine", "title": "a"}).json["unchanged"] == ["mine"]
    assert "mine (old)" in imported({"name": "mine", "title": "b {product_name}", "x": 1}).err
    refused = imported({"name": "good", "title": "a"}, {"name": "bad", "title": "{prise}"})
    assert (refused.status, "{price}" in refused.err) == (1, True)

    assert clipferry("templates", "export", out, "--json").json["exported"] == ["mine", "mine (old)"]
    assert clipferry("templates", "export", tmp_path).status == 1
    listed = {each["name"]: each for each in clipferry("templates", "list", "--json").json["templates"]}
    assert (listed["mine (old)"]["titles"], listed["standard"]["default_for"]) == (["a"], ["video"])
    assert "Default for videos" in clipferry("templates", "list").out
    (clip,) = clipferry("check", make_product(tmp_path / "fan"), "--template", "mine", "--json").json["clips"]
    assert clip["title"] == "b พัดลมพกพา"
