from zipfile import ZipFile

from tests.support.receiver import Receiver


def test_export_and_import_with_no_secret_and_no_old_news(world, clipferry, tmp_path, monkeypatch):
    with Receiver() as receiver:
        secrets = [clipferry("webhook", "add", receiver.url, "--json").json["secret"], receiver.url]
        secrets.append(clipferry("serve", "token").out.strip())
        assert clipferry("upload", world.product()).status == 0
    exported = clipferry("backup", "export", file := tmp_path / "shop.zip", "--json")
    assert exported.json == {"file": str(file), "uploaded": 1, "products": 1}
    with ZipFile(file) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    assert [secret for secret in secrets if secret.encode() in content] == []

    monkeypatch.setenv("CLIPFERRY_HOME", str(tmp_path / "new"))
    moved = (tmp_path / "products").rename(tmp_path / "moved")
    assert clipferry("backup", "import", file, "--folders", tmp_path / "typo").status == 1
    with Receiver() as receiver:
        clipferry("webhook", "add", receiver.url)
        imported = clipferry("backup", "import", file, "--folders", moved, "--json")
        assert (imported.status, imported.json["found"]) == (0, [str(moved / "พัดลมพกพา")])
        assert clipferry("run").status == 0
        assert receiver.types == []
    assert [task["status"] for task in clipferry("tasks", "--json").json["tasks"]] == ["completed"]
