"""A new install's Shorts give the product's number. An older data folder's change only when asked."""

import shutil
from pathlib import Path

import pytest

from clipferry.app.application import Application
from clipferry.data_dir import DataDir
from clipferry.domain.clips.clip import Kind
from clipferry.features.recovery.commands import ExportBackup, ImportBackup
from clipferry.features.templates.commands import AnswerShortOffer, SetDefaultTemplate, SetTagRules
from clipferry.features.templates.service import TemplatesService
from clipferry.store.repositories.state import NUMBERED_SHORTS_KEY
from tests.support.videos import make_clip, make_product

RELEASED = Path(__file__).parent.parent / "releases" / "format-0005.tar.xz"


def default_and_offer(app):
    templates = app.service(TemplatesService)
    return templates.library().default(Kind.SHORT).name, templates.offers_numbered_shorts()


def make_old(world):
    with world.app.services.context.database.write() as tx:
        tx.state.remove_all(NUMBERED_SHORTS_KEY)


def test_a_new_installs_short_names_a_way_to_buy(stepped, tmp_path):
    make_clip(make_product(tmp_path / "fan", "พัดลม") / "short.mp4", width=180, height=320)
    stepped.do(SetTagRules(rules=()))
    video, short = (clip.metadata for clip in stepped.preview(tmp_path / "fan"))
    assert (video.title, short.title) == ("พัดลม", "ชี้เป้า พัดลม | พิกัดหมายเลข 1")
    assert short.description.startswith("👆 กดลิงก์ที่หน้าช่อง แล้วเลือกหมายเลข 1\n")
    stepped.do(SetDefaultTemplate(kind="short", name="standard"))
    assert default_and_offer(stepped.app) == ("standard", False)
    stepped.do(SetDefaultTemplate(kind="short", name=""))
    assert default_and_offer(stepped.app) == ("short-link", False)


def test_a_released_data_folder_keeps_its_default(tmp_path):
    shutil.unpack_archive(RELEASED, tmp_path, filter="data")
    with Application(DataDir(next(tmp_path.rglob("clipferry.db")).parent)) as app:
        assert default_and_offer(app) == ("standard", True)


@pytest.mark.parametrize(("is_accepted", "default"), [(True, "short-link"), (False, "standard")])
def test_the_offer_is_made_once(stepped, is_accepted, default):
    make_old(stepped)
    stepped.do(AnswerShortOffer(is_accepted=is_accepted))
    assert default_and_offer(stepped.app) == (default, False)


def test_a_seller_who_writes_in_english_is_given_the_english_one(stepped):
    make_old(stepped)
    stepped.do(SetDefaultTemplate(kind="short", name="standard-en"))
    stepped.do(AnswerShortOffer(is_accepted=True))
    assert default_and_offer(stepped.app) == ("short-link-en", False)


def test_a_new_computer_changes_no_default(stepped, tmp_path, prepare_home):
    make_old(stepped)
    stepped.do(ExportBackup(file=(file := tmp_path / "backup.zip")))
    with Application(prepare_home(DataDir(tmp_path / "new"))) as app:
        app.send(ImportBackup(file=file)).result()
        assert default_and_offer(app) == ("standard", True)
