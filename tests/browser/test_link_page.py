"""The saved page of links in Chromium, as a viewer with a phone uses it."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from clipferry.features.link_page.commands import SaveLinkPageFolder
from clipferry.features.products.commands import AddProducts
from tests.support.videos import make_product
from tests.support.world import CHANNEL

MARKUP = '"><img src=x onerror=alert(1)> $items'
WIDTH = 360


@pytest.fixture
def phone():
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    assert program, "This test needs Chromium on the PATH. On Debian: apt-get install chromium"
    with sync_playwright() as playwright:
        flags = ["--disable-gpu", "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
        browser = playwright.chromium.launch(executable_path=program, args=flags)
        yield browser.new_page(viewport={"width": WIDTH, "height": 740}, is_mobile=True)


def test_a_viewer_finds_a_product_and_nothing_comes_from_elsewhere(stepped, phone, tmp_path):
    def found(typed):
        phone.get_by_role("searchbox").fill(typed)
        return phone.locator("li:visible span").all_text_contents()

    shop, site, asked = tmp_path / "shop", tmp_path / "site", []
    make_product(shop / "1", f"พร้อมส่ง รุ่น 15 {MARKUP}", prod_detail={"short_name": "พัดลม"})
    make_product(shop / "2", MARKUP, clips=[], aff_links=[{"url": "https://s.shopee.co.th/TWO"}])
    make_product(shop / "3", long := "x" * 150, clips=[])
    stepped.do(AddProducts(folder=shop))
    stepped.do(SaveLinkPageFolder(channel_id=CHANNEL, folder=site))
    phone.on("request", lambda request: asked.append(request.url))
    phone.goto((site / "index.html").as_uri())

    assert found("") == [long, MARKUP, "พัดลม"]
    assert phone.evaluate("Promise.all([...document.images].map((each) => each.decode()))") == [None]
    assert phone.evaluate("document.documentElement.scrollWidth") == WIDTH
    assert found("#๒") == [MARKUP]
    assert phone.get_by_role("link", name="ไปดูที่ร้าน").get_attribute("href") == "https://s.shopee.co.th/TWO"
    assert (found("15"), phone.get_by_role("status").is_visible()) == ([], True)
    phone.get_by_role("button", name="ค้นด้วยชื่อ").click()
    assert found("15") == found("พร้อมส่ง พัดลม") == ["พัดลม"]
    assert [url.startswith(site.as_uri()) for url in asked] == [True, True]
