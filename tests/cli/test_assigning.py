from tests.support.videos import make_clip, make_product


def test_a_video_is_assigned_moved_and_taken_out(clipferry, tmp_path, monkeypatch):
    monkeypatch.chdir(make_clip(tmp_path / "phone" / "IMG_1.MOV").parent)
    fan, fryer = (make_product(tmp_path / name, name, []) for name in ("fan", "fryer"))

    def products():
        return [clip["product"] for clip in clipferry("check", tmp_path, "--json").json["clips"]]

    assert products() == []
    ran = clipferry("products", "assign", "IMG_1.MOV", "gone.mp4", "--to", "../fan", "--json")
    assert (ran.status, [problem["code"] for problem in ran.json["problems"]]) == (1, ["path_missing"])
    assert [(clip["outcome"], clip["clip"]) for clip in ran.json["clips"]] == [
        ("assigned", str(fan / "IMG_1.MOV"))
    ]
    ran = clipferry("products", "assign", "IMG_1.MOV", "--to", fryer)
    assert (ran.status, f"- {fan / 'IMG_1.MOV'}" in ran.out, products()) == (0, True, ["fryer"])
    assert (clipferry("products", "unassign", "IMG_1.MOV").status, products()) == (0, [])
