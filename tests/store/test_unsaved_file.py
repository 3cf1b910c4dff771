from pathlib import Path

import pytest

from clipferry.domain.clips.product_form import ProductForm
from clipferry.domain.unsaved_work import Unsaved
from clipferry.store.files.unsaved_file import UnsavedFile

VERSION_1 = """{"version": 1,
  "upload": {"clips": {"fan": ["fan/1.mp4"]}, "for_all": {"privacy": "unlisted"}, "schedule": {"per_day": 3},
    "edits": {"fan/1.mp4": {"title": "", "publish_at": "2030-01-02T03:04:00", "thumbnail": {"frame_s": 2}}}},
  "products": [{"folder": "fan",
    "before": {"name": "Fan", "price": "1"}, "typed": {"name": "Fan", "price": "2"}}]}
"""


def test_version_1_opens_and_is_written_only_when_it_changes(tmp_path):
    path, file = tmp_path / "unsaved.json", UnsavedFile(tmp_path)
    path.write_text(VERSION_1)
    unsaved = file.read()
    edits = unsaved.upload.edits[Path("fan/1.mp4")].made()
    assert (edits["title"], edits["publish_at"].isoformat()) == ("", "2030-01-02T03:04:00")
    renamed_since = ProductForm(name="Big fan", price="1")
    assert unsaved.products[0].applied_to(renamed_since) == ProductForm(name="Big fan", price="2")

    file.write(unsaved)
    assert path.read_text() == VERSION_1
    file.write(less := unsaved.model_copy(update={"products": ()}))
    assert UnsavedFile(tmp_path).read() == less
    file.write(Unsaved())
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"\xff\x00\xfe",
        b"[]",
        b"[" * 100_000,
        b'{"version": 2}',
        VERSION_1.replace("unlisted", "x").encode(),
    ],
    ids=["empty", "binary", "list", "deep", "newer", "bad value"],
)
def test_what_cannot_be_understood_is_set_aside(tmp_path, content):
    (tmp_path / "unsaved.json").write_bytes(content)
    file = UnsavedFile(tmp_path)
    assert (file.read(), file.set_aside.read_bytes()) == (Unsaved(), content)
