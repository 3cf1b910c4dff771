from tests.support import feeds

publisher = feeds.publisher


def test_a_pip_install_is_told_the_command(clipferry):
    assert "pip install --upgrade ." in clipferry("update").out
    assert clipferry("update", "check", "--json").json["off"]["code"] == "update_by_command"
    assert clipferry("update", "install").status == 1


def test_check_then_install(clipferry, publisher):
    publisher.publish_stand_in("1.0.0")
    assert "newest" in clipferry("update", "install").out
    size = publisher.publish_stand_in("1.1.0").stat().st_size
    checked = clipferry("update", "--json").json
    assert checked["available"] == {"version": "1.1.0", "size": size, "notes": feeds.NOTES["en"]}
    assert not checked["installed"]
    assert clipferry("update", "install", "--json").json["installed"]


def test_try_answers_with_the_version(clipferry, windows):
    assert clipferry("update", "try", "--json").json == {"version": clipferry("--version").out.split()[1]}
    assert windows[0][1].trial
