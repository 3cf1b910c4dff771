"""In a team, a webhook is its member's own, and hears only of what that member may see."""

from contextlib import closing

import psycopg
import pytest
from sqlalchemy import make_url

from clipferry.domain.roles import Role
from clipferry.features.team.repository.members import Members
from clipferry.features.webhooks.commands import AddWebhook, SendWebhookTest
from clipferry.features.webhooks.service import WebhooksService
from clipferry.store.open_database import membership_of
from tests.support.receiver import Receiver
from tests.support.world import CHANNEL, OTHER_CHANNEL, wait_until


def enrol(world, team_url, name):
    """A viewer of one channel. Returns the address with which they connect."""
    with world.app.services.context.database.write() as tx:
        login = tx.using(Members).invite(name, Role.VIEWER, [CHANNEL], "secret")
    url = make_url(team_url).set(username=login, password="secret").render_as_string(hide_password=False)
    with closing(membership_of(world.home).open(url)) as database, database.write() as tx:
        tx.using(Members).join("secret")
    return url


def waiting(world):
    return [webhook.waiting for webhook in world.app.service(WebhooksService).all()]


def test_a_client_hears_of_its_own_channel_from_any_machine_and_of_no_other(world, team_url, machine):
    world.connect(OTHER_CHANNEL)
    url = enrol(world, team_url, "Client")
    client = machine("client", url, beside=world)
    with Receiver() as clients, Receiver() as owners:
        client.do(AddWebhook(url=clients.url))
        world.do(AddWebhook(url=owners.url))
        world.add(world.product("fan"), channel=CHANNEL)
        world.add(world.product("lamp"), channel=OTHER_CHANNEL)
        world.finish()
        wait_until(lambda: world.app.service(WebhooksService).finish() or waiting(world) == [0])
        assert (owners.types, clients.types) == (["uploaded", "uploaded"], [])

        with psycopg.connect(url, autocommit=True) as sql:
            assert sql.execute("SELECT count(*) FROM webhooks").fetchall() == [(1,)]
            assert sql.execute("SELECT channel_id FROM webhook_deliveries").fetchall() == [(CHANNEL,)]
            for forbidden in (
                "INSERT INTO webhook_deliveries (webhook_id, event, at) "
                "SELECT id, 'failed', now() FROM webhooks",
                "UPDATE webhook_deliveries SET channel_id = NULL",
                "UPDATE webhooks SET member = 'someone'",
            ):
                with pytest.raises(psycopg.errors.InsufficientPrivilege):
                    sql.execute(forbidden)

        world.server.revoke_tokens(CHANNEL)
        world.add(world.product("mat"), channel=CHANNEL)
        wait_until(lambda: world.app.service(WebhooksService).finish() or "needs_you" in owners.types)
        client.app.work()
        wait_until(lambda: waiting(client) == [0])
        assert [each.json["data"]["task"]["product"] for each in clients.received] == ["fan"]

        # The same machine, as another member.
        client.close_app()
        membership_of(client.home).leave()
        membership_of(client.home).join(enrol(world, team_url, "Successor"))
        client.open()
        client.app.service(WebhooksService).finish()
        (webhook,) = client.app.service(WebhooksService).all()
        assert client.do(SendWebhookTest(webhook_id=webhook.id)) == {"problem": None}
        assert client.app.service(WebhooksService).all()[0].tried_at
