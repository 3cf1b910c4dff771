import re
from datetime import timedelta
from html import unescape

import pytest

from clipferry.practice.identity import CHANNELS
from tests.practice.client import reason, redirected


def test_channel_ids_look_like_youtubes():
    assert all(re.fullmatch(r"UC\w{22}", channel.id) for channel in CHANNELS)


def test_the_consent_page_offers_each_channel_and_a_way_out(client):
    links = re.findall(r'class="choice" href="([^"]+)"', client.consent().text)
    *approved, denied = (
        redirected(client.get(client.config["auth_uri"] + unescape(link), allow_redirects=False))
        for link in links
    )
    assert denied == {"error": "access_denied", "state": "the-state"}
    for channel, answer in zip(CHANNELS, approved, strict=True):
        client.tokens = client.exchange(answer["code"]).json()
        client.refresh()
        assert client.channels().json()["items"][0]["snippet"]["title"] == channel.title


@pytest.mark.parametrize(
    "change",
    [
        {"client_id": "other"},
        {"code_challenge": None},
        {"code_challenge_method": "plain"},
        {"redirect_uri": "http://elsewhere.invalid/"},
        {"redirect_uri": "http://[/"},
    ],
)
def test_a_wrong_consent_request_is_not_redirected(client, change):
    assert client.consent(login_hint=CHANNELS[0].id, **change).status_code == 400


@pytest.mark.parametrize(
    ("change", "error"),
    [
        ({"code_verifier": "w" * 64}, "invalid_grant"),
        ({"redirect_uri": "http://127.0.0.1:10/"}, "redirect_uri_mismatch"),
        ({"client_secret": "other"}, "invalid_client"),
        ({"grant_type": "password"}, "unsupported_grant_type"),
    ],
)
def test_a_wrong_exchange_gets_a_flat_error(client, change, error):
    code = redirected(client.consent(login_hint=CHANNELS[0].id))["code"]
    assert client.exchange(code, **change).json()["error"] == error


def test_a_code_works_once_and_the_client_may_be_in_a_basic_header(client):
    code = redirected(client.consent(login_hint=CHANNELS[0].id))["code"]
    client.auth = (client.config["client_id"], client.config["client_secret"])
    assert client.exchange(code, client_id=None, client_secret=None).ok
    assert client.exchange(code).json()["error"] == "invalid_grant"


def test_an_access_token_expires_and_a_refresh_gives_no_new_refresh_token(server, client, clock):
    clock.now += timedelta(hours=1)
    assert reason(client.channels()) == (401, "authError")
    assert "refresh_token" not in client.refresh().json()
    assert client.channels().ok
    server.expire_access_tokens()
    assert reason(client.channels()) == (401, "authError")


def test_revoking_one_token_ends_all_of_that_channel(server, client):
    old = {"token": client.tokens["refresh_token"]}
    client.sign_in()
    assert client.post(server.url + "/revoke", data=old).ok
    assert client.refresh().json()["error"] == "invalid_grant"
    assert client.post(server.url + "/revoke", data=old).status_code == 400


def test_revoking_leaves_other_channels_alone(server, client):
    server.revoke_tokens(CHANNELS[1].id)
    assert client.channels().ok
    server.revoke_tokens(CHANNELS[0].id)
    assert client.channels().status_code == 401


@pytest.mark.parametrize(
    ("rule", "value", "refusal"),
    [
        ("grant_scope", False, (403, "insufficientPermissions")),
        ("api_enabled", False, (403, "accessNotConfigured")),
        ("suspended", {CHANNELS[0].id}, (403, "authenticatedUserAccountSuspended")),
        ("has_channel", False, (401, "youtubeSignupRequired")),
    ],
)
def test_an_account_in_trouble_cannot_upload(server, client, rule, value, refusal):
    setattr(server.rules, rule, value)
    assert reason(client.sign_in().open()) == refusal


def test_an_account_without_a_channel_lists_no_items(server, client):
    server.rules.has_channel = False
    assert "items" not in client.channels().json()
