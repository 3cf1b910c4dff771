import pytest

from packager import feed


def refused(*arguments):
    with pytest.raises(SystemExit) as ended:
        feed.main(list(map(str, arguments)))
    return str(ended.value)


def test_keys_stay_out_of_the_repository_and_are_never_overwritten(tmp_path):
    assert "inside the repository" in refused("keys", feed.CHECKOUT / "keys")
    assert "no root.json" in refused("rotate", tmp_path)
    feed.main(["keys", str(tmp_path)])
    assert "has keys already" in refused("keys", tmp_path)


def test_a_feed_holds_only_what_is_public(tmp_path):
    root, out = feed.make_keys(tmp_path), tmp_path / "out"
    old, new = (tmp_path / f"clipferry-1.{minor}.0-linux-x86_64.tar.gz" for minor in (0, 1))
    for archive in (old, new):
        archive.write_bytes(b"app")
    rest = ["--root", root, "--out", out, "--key"]
    assert "not the feed key" in refused("sign", new, *rest, tmp_path / "root.pem")
    assert "not a private key" in refused("sign", new, *rest, root)
    assert "same system" in refused("sign", old, new, *rest, tmp_path / "feed.pem")
    assert "not named as" in refused("sign", root, *rest, tmp_path / "feed.pem")
    feed.main(list(map(str, ["sign", new, *rest, tmp_path / "feed.pem"])))
    names = {"1.root.json", "snapshot.json", "targets.json", "timestamp.json", new.name}
    assert {file.name for file in out.iterdir()} == names


def test_roots_that_an_installed_app_could_not_follow_are_refused(tmp_path):
    first, second, third = feed.make_keys(tmp_path), feed.rotate(tmp_path), feed.rotate(tmp_path)
    (archive := tmp_path / "clipferry-1.1.0-linux-x86_64.tar.gz").write_bytes(b"app")
    signing = ["sign", archive, "--key", tmp_path / "feed.pem", "--out", tmp_path, "--root", first, third]
    assert "2.root.json is missing" in refused(*signing)
    feed.main(list(map(str, [*signing, second])))
    assert "not a signed root" in refused(*signing, second, tmp_path / "targets.json")
    second.write_text(second.read_text().replace('"expires":"2', '"expires":"3'))
    assert "not a signed root" in refused(*signing, second)
