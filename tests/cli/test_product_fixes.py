import re

from clipferry.features.watching.service import WatchingService
from tests.support.videos import LINK

NEW, PLAIN = "https://s.shopee.co.th/NEW01", "https://shopee.co.th/product/12/34"


def test_what_a_replacement_means_for_the_product(stepped):
    stepped.set({"shopee.affiliate_id": "153"})
    stepped.queue("fan", prod_detail={"price": 1290}, discount_code="FAN10")
    stepped.queue("lamp", aff_links=[PLAIN], prod_detail={"price": "1.3พัน"})
    tracked = re.search(r"https://\S+", stepped.tasks[1].metadata.description)[0]

    def changes(old, new):
        ids = [task.id for task in stepped.tasks]
        return {
            fix.name: fix.changes
            for fix in stepped.app.service(WatchingService).product_fixes(ids, (old, new))
        }

    for old, new in (
        (LINK, NEW),
        (f"ซื้อ: {LINK}", f"ซื้อ: {NEW} "),
        (LINK[8:], NEW[8:]),
        ("EXAMPLE01", "NEW01"),
    ):
        assert changes(old, new) == {"fan": {"links": (NEW,)}}
    assert changes(LINK, "") == {"fan": {"links": ()}}
    assert changes(tracked, NEW) == {"lamp": {"links": (NEW,)}}
    for old, new in (("1,290", "990"), ("1,290 บาท", "฿990"), ("แค่ 1,290 เอง", "แค่ 990 เอง")):
        assert changes(old, new) == {"fan": {"price": "990"}}
    assert changes("ประมาณ 1,300", "1,280") == {"lamp": {"price": "1,280"}}
    assert changes("FAN10", "FAN20") == {"fan": {"discount_code": "FAN20"}}
    for old, new in (
        ("290", "190"),
        ("11,290", "1"),
        ("1,290", "cheap"),
        ("fan", "Fan"),
        (LINK, f"{LINK} 👈"),
    ):
        assert changes(old, new) == {}


def test_the_command_line_offers_it_and_the_dead_link_stays_gone(world, clipferry):
    folder = world.queue("fan")
    world.finish()
    world.restart()
    replace = ("edit", world.task.id, "--replace", LINK, NEW, "--json")
    offered = clipferry(*replace)
    assert ("--also-products" in offered.err, offered.json["products"][0]["saved"]) == (True, False)
    assert LINK in (folder / "config.json").read_text("utf-8")
    assert clipferry(*replace, "--also-products").json["products"][0]["saved"]
    assert LINK not in (folder / "config.json").read_text("utf-8")
    assert world.app.service(WatchingService).stale() == []
    assert "Undo changes only the clips" in clipferry("undo", offered.json["edit_id"], "--json").err
