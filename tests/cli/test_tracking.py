import re

from clipferry.features.products.commands import SaveProduct
from clipferry.features.products.service import ProductsService
from clipferry.features.watching.service import WatchingService
from tests.support.videos import LINK

NEW, PLAIN = "https://s.shopee.co.th/NEW01", "https://shopee.co.th/product/12/34"
BOTH = [{"url": LINK}, {"url": PLAIN, "is_spare": True}]


def link_of(task):
    return re.search(r"https://\S+", task.metadata.description)[0]


def test_one_test_switches_tracked_links_on_for_later_products_too(world, clipferry):
    fan, mat = world.queue("fan", aff_links=BOTH), world.queue("mat")
    refused = clipferry("products", "tracking", "on")
    assert (refused.status, "utm_source=an_" in refused.err) == (1, True)

    world.set({"shopee.affiliate_id": "153"})
    found = clipferry("products", "tracking", "--json").json
    assert (found["on"], found["trackable"], found["untrackable"]) == (False, [str(fan)], [str(mat)])
    assert found["test_link"].endswith("12%2F34&affiliate_id=153&sub_id=cftest----")

    assert clipferry("products", "tracking", "on", "--json").json["on"]
    world.queue("lamp", aff_links=BOTH)
    assert [link_of(task) == LINK for task in world.tasks] == [True, True, False]
    assert "12%2F34&affiliate_id=153&sub_id=cf" in link_of(world.tasks[2])
    assert not clipferry("products", "tracking", "off", "--json").json["on"]
    assert world.app.service(WatchingService).stale() == []


def test_a_new_link_is_not_overruled_by_the_old_listings_spare(stepped):
    stepped.set({"shopee.affiliate_id": "153", "shopee.tracked_links": True})
    folder, watching = stepped.queue("fan", aff_links=BOTH), stepped.app.service(WatchingService)
    for old in (link_of(stepped.task), LINK):
        (fix,) = watching.product_fixes([stepped.task.id], (old, NEW))
        assert fix.changes == {"links": (NEW,), "spare_links": ()}
        assert fix.undo == {"links": (LINK,), "spare_links": (PLAIN,)}

    stepped.do(SaveProduct(folder=folder, changes={"links": (NEW,)}))
    form, _ = stepped.app.service(ProductsService).form(folder)
    assert (form.links, form.spare_links, len(watching.stale())) == ((NEW,), (), 1)
