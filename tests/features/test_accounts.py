import json
import os
from queue import SimpleQueue
from urllib.parse import parse_qsl, urlsplit

import pytest
import requests

from clipferry.domain.problems import Refusal
from clipferry.features.accounts.commands import AbandonSignIn, SetUpClient, SignIn, SignOut
from clipferry.practice.faults import Portal, Refuse
from clipferry.practice.identity import client_config
from tests.support.world import CHANNEL, OTHER_CHANNEL, approve, codes


def begin_sign_in(world):
    world.do(SetUpClient(client_file=world.client_file()))
    urls = SimpleQueue()
    world.app.bus.subscribe("event.account.sign_in_url", lambda message: urls.put(message.payload.url))
    answer = world.app.send(SignIn())
    url = urls.get(timeout=30)
    return answer, url, dict(parse_qsl(urlsplit(url).query))


def test_sign_in_uses_pkce_and_ignores_an_answer_with_the_wrong_state(new_world):
    answer, url, query = begin_sign_in(new_world)
    assert (query["code_challenge_method"], query["access_type"], query["prompt"]) == (
        "S256",
        "offline",
        "consent",
    )
    assert requests.get(query["redirect_uri"], {"code": "x", "state": "wrong"}, timeout=30).status_code == 400
    approve(url)
    assert answer.result(30).channel_id == CHANNEL
    assert "OAUTHLIB_INSECURE_TRANSPORT" not in os.environ
    assert {
        request.headers["User-Agent"].partition("/")[0]
        for request in new_world.calls("token") + new_world.calls("channels.list")
    } == {"Clipferry"}


def test_a_denied_or_abandoned_sign_in_is_told(new_world):
    answer, _, query = begin_sign_in(new_world)
    requests.get(query["redirect_uri"], {"error": "access_denied", "state": query["state"]}, timeout=30)
    assert answer.exception(30).problem.code == "sign_in_denied"

    answer, *_ = begin_sign_in(new_world)
    new_world.do(AbandonSignIn())
    assert answer.exception(30).problem.code == "sign_in_abandoned"


@pytest.mark.parametrize(
    ("rule", "code"),
    [
        ("grant_scope", "permission_unticked"),
        ("has_channel", "no_youtube_channel"),
        ("api_enabled", "api_disabled"),
    ],
)
def test_what_is_wrong_with_the_account_is_named(new_world, rule, code):
    setattr(new_world.server.rules, rule, False)
    with pytest.raises(Refusal, match=code):
        new_world.connect()
    assert new_world.app.queries.channels() == []


@pytest.mark.parametrize(
    ("fault", "code"), [(Refuse(401, "deleted_client"), "client_dead"), (Portal(), "sign_in_failed")]
)
def test_a_failed_exchange_is_named(new_world, fault, code):
    new_world.server.faults.add("token", fault)
    with pytest.raises(Refusal, match=code):
        new_world.connect()


def test_signing_in_again_revokes_nothing(world):
    world.server.faults.add("channels.list", Refuse(503))
    world.connect()
    assert (len(world.app.queries.channels()), world.calls("revoke")) == (1, [])


def test_disconnecting_revokes_and_holds_only_that_channels_clips(stepped):
    stepped.connect(OTHER_CHANNEL)
    stepped.set({"defaults.channel": CHANNEL})
    stepped.queue("a")
    stepped.queue("b", youtube={"channel": OTHER_CHANNEL})
    assert stepped.do(SignOut(channel_id=CHANNEL)) == {"problem": None}
    stepped.finish()
    assert (stepped.statuses, codes(stepped.tasks[0])) == (["pending", "completed"], ["signed_out"])
    assert (len(stepped.calls("revoke")), stepped.app.settings.defaults.channel) == (1, None)

    stepped.connect(CHANNEL)
    stepped.finish()
    stepped.assert_each_arrived_once()


def test_disconnecting_while_offline_says_that_the_access_still_stands(world):
    world.server.stop()
    assert world.do(SignOut(channel_id=CHANNEL))["problem"]["code"] == "not_revoked"
    assert world.app.queries.channels() == []


def test_another_client_signs_the_channels_out(world, tmp_path):
    config = client_config(world.server.url)
    config["installed"]["client_id"] = "another"
    (path := tmp_path / "other.json").write_text(json.dumps(config), encoding="utf-16")
    world.do(SetUpClient(client_file=path))
    assert [channel.signed_in for channel in world.app.queries.channels()] == [False]


def client(**changes):
    return json.dumps({"installed": client_config("http://127.0.0.1:9")["installed"] | changes})


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (None, "client_missing"),
        ("", "client_unreadable"),
        ("[]", "client_unreadable"),
        (client(client_secret=None), "client_unreadable"),
        ('{"web": {}}', "client_wrong_type"),
        (client(token_uri="https://oauth2.googleapis.com.example/token"), "client_foreign"),
        (client(token_uri="http://oauth2.googleapis.com/token"), "client_foreign"),
        (client(auth_uri="http://tokens.example\\@127.0.0.1/"), "client_foreign"),
    ],
)
def test_a_wrong_client_file_is_explained(new_world, tmp_path, content, code):
    path = tmp_path / "client.json"
    if content is not None:
        path.write_text(content)
    with pytest.raises(Refusal, match=code):
        new_world.do(SetUpClient(client_file=path))
    assert not new_world.app.has_client()
