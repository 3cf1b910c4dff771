import zipfile
from datetime import UTC, datetime, timedelta

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine

from clipferry.app.logging.setup import start_logs
from clipferry.app.support_file import save_support_file
from clipferry.bundle import bundled
from clipferry.cli import parser
from clipferry.domain.problems import Refusal
from clipferry.features.recovery.commands import BackUp, Restore
from clipferry.features.webhooks.commands import AddWebhook, RemoveWebhook
from clipferry.features.webhooks.model import MOST_WEBHOOKS, Event, Webhook, checked_url
from clipferry.features.webhooks.service import WebhooksService
from clipferry.practice.faults import Refuse
from tests.support.receiver import Receiver
from tests.support.world import CHANNEL, wait_until


@pytest.fixture
def receiver():
    with Receiver() as receiver:
        yield receiver


def deliver(world):
    world.app.service(WebhooksService).finish()
    return [webhook.waiting for webhook in world.app.service(WebhooksService).all()]


def test_each_kind_of_news_arrives_signed_and_only_where_it_is_wanted(stepped, receiver):
    stepped.clock.now = datetime.now(UTC)
    secret = stepped.app.service(WebhooksService).secret_of(stepped.do(AddWebhook(url=receiver.url))["id"])
    with Receiver() as picky:
        stepped.do(AddWebhook(url=picky.url, events=["failed"]))
        stepped.server.faults.add("videos.insert", Refuse(400, "invalidTitle"))
        stepped.server.faults.add("playlists.insert", Refuse(403, "playlistForbidden"), times=None)
        stepped.queue(clips=2, playlist="Fans")
        stepped.finish()
        stepped.server.revoke_tokens(CHANNEL)
        stepped.queue("lamp")
        stepped.finish()
        # The channel is tried, and held again for the same cause: that is no news.
        stepped.restart()
        stepped.finish()
        wait_until(lambda: deliver(stepped) == [0, 0])
    assert picky.types == ["failed"]
    assert receiver.types == ["failed", "uploaded", "needs_you", "needs_you"]
    failed, uploaded, step, sign_in = (each.json["data"] for each in receiver.received)
    assert (failed["task"]["status"], failed["problem"]["level"]) == ("failed", "error")
    assert uploaded["video_url"] == stepped.app.video_url(stepped.server.videos[0].id)
    assert (uploaded["task"]["product"], uploaded["problem"]) == ("พัดลมพกพา", None)
    assert step["task"]["id"] == uploaded["task"]["id"]
    assert (sign_in["channel_id"], sign_in["task"]) == (CHANNEL, None)
    assert "account login" in sign_in["problem"]["message"]
    assert len({each.headers["webhook-id"] for each in receiver.received}) == 4
    first = receiver.received[0]
    assert first.is_genuine(secret)
    assert not first._replace(body=first.body + b" ").is_genuine(secret)


def test_a_delivery_outlives_restarts_backs_off_and_is_given_up_with_no_secret_written(stepped, receiver):
    start_logs(stepped.home, "debug")
    secret = stepped.app.service(WebhooksService).secret_of(
        stepped.do(AddWebhook(url=receiver.url + "?key=hush"))["id"]
    )
    receiver.status = 307
    stepped.queue()
    stepped.finish()
    assert deliver(stepped) == [1]
    stepped.restart()
    for seconds, tries in [(4, 1), (1, 2), (29, 2), (1, 3), (2 * 86400, 4)]:
        stepped.clock.advance(seconds=seconds)
        assert (deliver(stepped), len(receiver.received)) == ([1], tries)
    assert len({(each.path, each.headers["webhook-id"]) for each in receiver.received}) == 1
    assert stepped.app.service(WebhooksService).all()[0].problem.values == {"status": 307}
    stepped.clock.advance(days=1)
    assert deliver(stepped) == [0]

    save_support_file(stepped.folder / "support.zip", stepped.home, stepped.app)
    with zipfile.ZipFile(stepped.folder / "support.zip") as packed:
        written = b"".join(map(packed.read, packed.namelist()))
    written += b"".join(file.read_bytes() for file in stepped.home.folder.rglob("*") if file.is_file())
    assert b"webhook.given_up" in written
    assert secret.encode() not in written
    assert b"hush" not in written


def test_a_receiver_that_never_answers_holds_up_no_upload_and_no_other_webhook(world, receiver):
    receiver.answering.clear()
    world.do(AddWebhook(url=receiver.url))
    world.queue()
    world.finish()
    wait_until(lambda: receiver.received)
    with Receiver() as quick:
        world.do(AddWebhook(url=quick.url))
        world.queue("lamp", playlist="Lamps")
        world.finish()
        wait_until(lambda: quick.types == ["uploaded"])
    world.assert_each_arrived_once()
    assert len(world.server.playlists) == len(receiver.received) == 1


def test_a_webhook_outlives_a_restore_and_what_nothing_sends_is_pruned(stepped, receiver):
    backup = stepped.do(BackUp())["file"]
    added = stepped.do(AddWebhook(url=receiver.url))["id"]
    stepped.do(Restore(file=backup))
    assert deliver(stepped) == [0]
    stepped.queue()
    for days, waiting in [(0, 1), (29, 2), (2, 2)]:
        stepped.clock.advance(days=days)
        with stepped.app.services.context.database.write() as tx:
            tx.activity.add([stepped.task.id], "needs_review")
        assert stepped.app.service(WebhooksService).all()[0].waiting == waiting
    stepped.do(RemoveWebhook(webhook_id=added[:4]))
    assert (deliver(stepped), receiver.received) == ([], [])


def test_what_cannot_be_added_is_refused(stepped, receiver):
    for number in range(MOST_WEBHOOKS):
        stepped.do(AddWebhook(url=f"{receiver.url}/{number}"))
    for asked, code in [
        (AddWebhook(url=receiver.url, events=()), "no_events"),
        (AddWebhook(url=f" {receiver.url}/0\n"), "added_already"),
        (AddWebhook(url=receiver.url), "too_many"),
        (RemoveWebhook(webhook_id=""), "unknown_webhook"),
    ]:
        with pytest.raises(Refusal, match=code):
            stepped.do(asked)


@pytest.mark.parametrize(
    "url",
    ["", "a.test/b", "ftp://a.test", "http://", "http://[", "http://a:x", "http://a/b c", "http://a/\0"],
)
def test_an_address_must_be_whole(url):
    with pytest.raises(Refusal, match="webhook_bad_address"):
        checked_url(url)


def test_the_signature_is_that_of_the_standards_own_example():
    secret = "whsec_MfKQ9r8GKYqrTwjUPD8ILPZIo2LaLaSw"
    webhook = Webhook(id="a", url="https://me:pw@a.test/b?key=c", events=(), secret=secret)
    at = datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=1614265330)
    headers = webhook.signed_headers("msg_p5jXN8AQM9LWM0D4loKWxJek", b'{"test": 2432232314}', at)
    assert headers["webhook-signature"] == "v1,g0hM9SsE+OTPJTGt/tmIKtSyZlE3uFJELVlNIOLJ1OE="
    assert webhook.shown_url == "https://a.test/b?…"
    assert tuple(Event) == parser.EVENTS


def test_the_revision_keeps_real_rows_and_tells_of_no_old_news(stepped, receiver):
    stepped.queue()
    stepped.finish()
    before = stepped.tasks
    stepped.close_app()
    older = stepped.folder / "older.db"
    config = Config()
    config.set_main_option("script_location", str(bundled("migrations")))
    engine = create_engine(f"sqlite:///{older}")
    with engine.begin() as connection:
        config.attributes["connection"] = connection
        command.upgrade(config, "0004")
        connection.exec_driver_sql("ATTACH ? AS today", (str(stepped.home.database),))
        for table in ("accounts", "batches", "tasks", "jobs", "logs"):
            columns = ", ".join(connection.exec_driver_sql(f"SELECT * FROM main.{table}").keys())
            connection.exec_driver_sql(f"INSERT INTO {table} SELECT {columns} FROM today.{table}")
    engine.dispose()
    older.replace(stepped.home.database)
    stepped.open()
    stepped.do(AddWebhook(url=receiver.url))
    assert stepped.app.queries.tasks(ids=[before[0].id]) == before
    assert (deliver(stepped), receiver.received) == ([0], [])
