import re

import pytest
from PIL import Image

from clipferry.domain.problems import Refusal
from clipferry.features.link_page.commands import DescribeLinkPage, SaveLinkPageFolder
from clipferry.features.link_page.model import Changes
from clipferry.features.link_page.service import LinkPageService
from clipferry.features.products.commands import AddProducts, ForgetProduct, SaveProduct
from clipferry.features.templates.commands import SetDefaultTemplate
from clipferry.practice.identity import CHANNELS
from tests.support.videos import make_clip, make_product
from tests.support.world import CHANNEL

OTHER = CHANNELS[1].id
PLAIN = "https://shopee.co.th/product/1/2"


@pytest.fixture
def shop(stepped, tmp_path):
    folder = tmp_path / "shop"
    make_product(folder / "a", "พัดลม <b>", prod_detail={"price": "1.3พัน"})
    make_product(folder / "b", "Lamp", clips=[], prod_detail={"price": 199}, aff_links=[{"url": PLAIN}])
    make_product(folder / "c", "No link", clips=[], aff_links=[])
    Image.new("RGB", (900, 600), "blue").save(folder / "b" / "Cover.PNG")
    Image.new("RGB", (90, 60), "red").save(folder / "a" / "my passport.jpg")
    stepped.do(AddProducts(folder=folder))
    return folder


def save(world, folder):
    return world.do(SaveLinkPageFolder(channel_id=CHANNEL, folder=folder))


def status(world, channel_id=CHANNEL):
    return world.app.service(LinkPageService).status(channel_id)


def codes(result):
    return [problem["code"] for problem in result["problems"]]


def test_the_folder_has_the_newest_first_with_pictures_and_prices(stepped, shop, tmp_path):
    stepped.do(DescribeLinkPage(channel_id=CHANNEL, title="ร้าน </title> $x"))
    result = save(stepped, site := tmp_path / "site")
    html = (site / "index.html").read_text(encoding="utf-8")
    items = re.findall(r'<b>(\d+)</b><span>(.*?)</span><em>(.*?)</em><img loading="lazy" src="(.*?)"', html)
    assert [item[:3] for item in items] == [("2", "Lamp", "฿199"), ("1", "พัดลม &lt;b&gt;", "ราว ฿1,300")]
    assert "<h1>ร้าน &lt;/title&gt; $x</h1>" in html
    assert "ลิงก์ในหน้านี้เป็นลิงก์ Affiliate" in html, "in the language of the Shorts, not of the window"
    assert sorted((site / "pictures").iterdir()) == sorted(site / item[3] for item in items)
    with Image.open(site / items[0][3]) as lamp, Image.open(site / items[1][3]) as fan:
        assert (lamp.size, lamp.getpixel((9, 9))[2] > 240) == ((400, 400), True)
        assert len(fan.getcolors(400 * 400)) > 5, "a frame of the clip, not the red picture"
    assert (codes(result), result["left_out"]) == (["page_link_earns_nothing"], [str(shop / "c")])

    stepped.set({"shopee.affiliate_id": "153"})
    assert status(stepped).changes == Changes(changed=1)
    result = save(stepped, site)
    assert (codes(result), "affiliate_id=153&sub_id=cfpage-ch" in result["links"][1]["link"]) == ([], True)


def test_it_says_what_has_changed_since_it_was_saved(stepped, shop, tmp_path):
    assert status(stepped).saved_at is None
    save(stepped, site := tmp_path / "site")
    assert (status(stepped).folder, status(stepped).is_outdated) == (site, False)
    stepped.do(SaveProduct(folder=shop / "b", changes={"price": "150"}))
    stepped.do(ForgetProduct(folder=shop / "a"))
    stepped.do(AddProducts(folder=make_product(shop / "d", "Hat", clips=[])))
    stepped.do(DescribeLinkPage(channel_id=CHANNEL, title="Mine"))
    assert status(stepped).changes == Changes(1, 1, 1, has_new_heading=True)
    (shop / "d" / "cover.jpg").write_text("no picture")
    result = save(stepped, site)
    assert (codes(result)[-1], len(list((site / "pictures").iterdir()))) == ("page_picture_unusable", 1)
    assert ([each["number"] for each in result["links"]], status(stepped).is_outdated) == ([2, 3], False)
    (site / "index.html").unlink()
    assert status(stepped).saved_at is None


@pytest.mark.parametrize("name", ["index.html", "taxes.pdf", "pictures/me.jpg"])
def test_the_sellers_other_files_are_neither_replaced_nor_put_online(stepped, shop, tmp_path, name):
    (own := tmp_path / "site" / name).parent.mkdir(parents=True)
    own.write_text("mine")
    with pytest.raises(Refusal, match="page_folder_in_use"):
        save(stepped, tmp_path / "site")
    assert own.read_text() == "mine"


def test_the_address_is_kept_also_from_before_the_channel_was_connected(stepped):
    stepped.do(DescribeLinkPage(channel_id="", address=" my-shop.netlify.app "))
    for wrong in ("my shop", "javascript:alert(1)", "C:\\site\\index.html", "file:///site/index.html"):
        with pytest.raises(Refusal, match="page_address_invalid"):
            stepped.do(DescribeLinkPage(channel_id=CHANNEL, address=wrong))
    assert status(stepped).profile.address == "https://my-shop.netlify.app"


def test_a_channels_page_has_the_products_that_its_clips_point_to(stepped, tmp_path):
    def names(channel_id):
        return {entry.name for entry in status(stepped, channel_id).entries}

    stepped.connect(OTHER)
    stepped.add(stepped.product("mine"), channel=CHANNEL)
    stepped.add(stepped.product("sent elsewhere", youtube={"channel": CHANNEL}), channel=OTHER)
    stepped.do(AddProducts(folder=stepped.product("theirs", youtube={"channel": OTHER})))
    stepped.do(AddProducts(folder=stepped.product("undecided")))
    assert names(CHANNEL) == {"mine", "sent elsewhere", "undecided"}
    assert names(OTHER) == {"theirs", "sent elsewhere", "undecided"}
    assert status(stepped).of_other_channels == 1

    save(stepped, site := tmp_path / "site")
    stepped.do(SaveLinkPageFolder(channel_id=OTHER, folder=site))
    assert (status(stepped).saved_at, status(stepped).folder == site) == (None, False)


def test_the_page_is_in_english_where_the_shorts_are(stepped):
    stepped.do(AddProducts(folder=stepped.product("Fan", youtube={"language": "en"})))
    assert status(stepped).language == "en"


def test_it_reminds_of_shorts_whose_viewers_cannot_buy(stepped, tmp_path):
    def queue_short(name):
        stepped.clock.advance(minutes=1)
        folder = stepped.product(name, clips=0)
        make_clip(folder / "short.mp4", width=180, height=320)
        stepped.add(folder)

    def reminders():
        return [each.code for each in stepped.app.service(LinkPageService).reminders().values()]

    stepped.do(SetDefaultTemplate(kind="short", name="short-link"))
    stepped.queue("a long video")
    assert reminders() == []
    queue_short("fan")
    assert reminders() == ["page_without_address"]
    stepped.do(DescribeLinkPage(channel_id=CHANNEL, address="fan.netlify.app"))
    save(stepped, site := tmp_path / "site")
    assert reminders() == []
    queue_short("hat")
    assert reminders() == ["page_lacks_products"]
    save(stepped, site)
    assert reminders() == []
