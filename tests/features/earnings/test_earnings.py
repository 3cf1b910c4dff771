import re
import sqlite3
from contextlib import closing
from itertools import permutations

from sqlalchemy import delete

from clipferry.domain.text.sub_ids import clip_tag
from clipferry.features.accounts.commands import SignOut
from clipferry.features.earnings.commands import FetchViews, ForgetOrders, ImportOrders
from clipferry.features.earnings.service import EarningsService
from clipferry.features.recovery.commands import BackUp
from clipferry.features.templates.commands import SaveTemplate
from clipferry.features.templates.service import TemplatesService
from clipferry.practice.faults import HtmlError
from clipferry.store.tables.queue import tasks
from tests.support.orders import write_report
from tests.support.world import CHANNEL, wait_until


def load(world, *rows, name="report.csv"):
    return world.do(ImportOrders(file=write_report(world.folder / name, *rows)))


def amounts(groups, name=lambda key: key):
    return {name(key): (each.orders, each.confirmed, each.pending) for key, each in groups.items()}


def stored_views(world, file=None):
    query = "SELECT views, likes FROM video_views"
    if file:
        with closing(sqlite3.connect(file)) as backup:
            return backup.execute(query).fetchall()
    with world.app.services.context.database.read() as tx:
        return tx.connection.exec_driver_sql(query).all()


def test_the_newer_status_wins_in_whatever_order_reports_come(stepped):
    for statuses in permutations(["Unpaid", "Pending", "Completed"]):
        stepped.do(ForgetOrders())
        for status in statuses:
            load(stepped, {"status": status})
        assert amounts({"": stepped.app.service(EarningsService).summary().total}) == {"": (1, 10, 0)}
    assert load(stepped, {"status": "Pending"})["outdated"] == 1
    assert load(stepped, {"status": "Cancelled"})["updated"] == 1

    # Where the names tell, they count for more than the statuses.
    load(stepped, {"order": "B2", "baht": "7"}, name="AffiliateCommissionReport202510200900 (1).csv")
    load(stepped, {"order": "B2", "status": "Cancelled"}, name="AffiliateCommissionReport202510100900.csv")
    assert stepped.app.service(EarningsService).summary().total.commission == 7


def test_orders_are_traced_to_the_clip_whose_link_was_followed(stepped):
    stepped.set({"shopee.affiliate_id": "123"})
    template = stepped.app.service(TemplatesService).all()[-1]
    stepped.queue(
        "Fan",
        clips=2,
        prod_detail={"prod_name": "Fan", "prod_code": "FAN-1"},
        aff_links="https://shopee.co.th/product/5/777",
        youtube={"template": template.name, "privacy": "public"},
        videos={"clip2.mp4": {"publish_at": "2030-02-01 19:30", "description": "Mine {shopee_link}"}},
    )
    stepped.finish()
    texts = {video.id: video.resource["snippet"]["description"] for video in stepped.server.videos}
    first, second = sorted(stepped.tasks, key=lambda task: task.file)
    one, two = (re.search(r"sub_id=(\w+)", texts[task.video_id])[1] for task in (first, second))
    load(
        stepped,
        {"order": "A1", "sub_id": one, "baht": "1"},
        {"order": "A1", "sub_id": one, "baht": "2", "model": "2"},
        {"order": "B2", "sub_id": two.upper(), "baht": "4", "status": "Pending"},
        {"order": "C3", "item": "777", "baht": "8"},
        {"order": "D4", "sub_id": "fan1", "baht": "16"},
        {"order": "E5", "sub_id": "tiktok", "baht": "32"},
    )
    earnings = stepped.app.service(EarningsService).summary()
    assert amounts(earnings.by_clip, lambda clip: clip.task_id) == {first.id: (1, 3, 0), second.id: (1, 0, 4)}
    assert amounts(earnings.by_product, lambda product: product.name) == {"Fan": (4, 27, 4)}
    assert amounts(earnings.by_template) == {template.label: (1, 3, 0), None: (1, 0, 4)}
    assert amounts(earnings.by_publish_hour) == {10: (1, 3, 0), 19: (1, 0, 4)}
    assert amounts(earnings.untraced_by_item) == {("Soap", ("tiktok",)): (1, 32, 0)}

    # A task from before the name was kept is known by its text, and a newer one outlasts an edit.
    database = stepped.app.services.context.database
    with database.write() as tx:
        kept = tx.tasks.with_ids(task.id for task in stepped.tasks)
        for task in kept:
            tx.tasks.update(task.id, recipe=task.recipe.model_copy(update={"template": None}))
    assert template.label in stepped.app.service(EarningsService).summary().by_template
    with database.write() as tx:
        tx.tasks.update_many({task.id: {"recipe": task.recipe} for task in kept})
    edited = template.model_copy(update={"description": "New {shopee_link}"})
    stepped.do(SaveTemplate(template=edited, replaces=template.name))
    assert amounts(stepped.app.service(EarningsService).summary().by_template)[template.label] == (1, 3, 0)

    # As after a restore, which knows of later uploads only by their receipts.
    with database.write() as tx:
        tx.connection.execute(delete(tasks).filter_by(id=first.id))
    restored = stepped.app.service(EarningsService).summary()
    assert amounts(restored.by_clip, lambda clip: clip.task_id)[first.id] == (1, 3, 0)
    assert amounts(restored.by_product, lambda product: product.name) == {"Fan": (4, 27, 4)}


def test_a_clip_that_is_not_known_to_be_uploaded_still_gets_its_orders(stepped):
    stepped.queue("Fan", prod_detail={"prod_name": "Fan"})
    with stepped.app.services.context.database.read() as tx:
        (task,) = tx.tasks.with_ids(task.id for task in stepped.tasks)
    load(stepped, {"sub_id": clip_tag(task.fingerprint)}, {"order": "B2", "sub_id": clip_tag("0" * 14)})
    earnings = stepped.app.service(EarningsService).summary()
    assert amounts(earnings.by_clip, lambda clip: clip.task_id) == {task.id: (1, 10, 0)}
    assert [(row.product.name, row.per_clip, row.totals.orders) for row in earnings.products] == [
        ("Fan", None, 1)
    ]
    assert earnings.untraced.orders == 1


def test_views_expire_while_the_workers_stay_open(stepped):
    stepped.queue()
    stepped.finish()
    stepped.do(FetchViews())
    assert stored_views(stepped)
    stepped.clock.advance(days=30)
    stepped.finish()
    wait_until(lambda: not stored_views(stepped))


def test_views_cost_no_units_and_go_after_30_days_or_with_their_channel(stepped):
    stepped.queue()
    stepped.finish()
    (video,), units = stepped.server.videos, stepped.app.queries.quota().units_used
    video.views, video.likes = 1200, None
    stepped.server.expire_access_tokens()
    assert stepped.do(FetchViews()) == {"fetched": 1, "problems": []}
    assert stepped.app.queries.quota().units_used == units

    stepped.server.faults.add("videos.batchGetStats", HtmlError(503))
    assert [problem["code"] for problem in stepped.do(FetchViews())["problems"]] == ["views_not_fetched"]
    stepped.clock.advance(days=29)
    assert [clip.views[:2] for clip in stepped.app.service(EarningsService).summary().by_clip] == [
        (1200, None)
    ]
    stepped.clock.advance(days=1)
    stepped.restart()
    assert stored_views(stepped) == []

    stepped.do(FetchViews())
    stepped.server.revoke_tokens(CHANNEL)
    assert [problem["code"] for problem in stepped.do(FetchViews())["problems"]] == ["views_need_sign_in"]
    assert stored_views(stepped) == [(1200, None)]
    assert stored_views(stepped, stepped.do(BackUp())["file"]) == []
    stepped.do(SignOut(channel_id=CHANNEL))
    assert stored_views(stepped) == []
