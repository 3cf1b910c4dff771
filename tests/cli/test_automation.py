import sys

from tests.support.receiver import Receiver


def test_a_webhook_from_adding_to_removing(world, clipferry):
    assert "no webhook" in clipferry("webhook", "list").out
    assert clipferry("webhook", "add", "nonsense", "--json").json["error"]["code"] == "webhook_bad_address"
    with Receiver() as receiver:
        added = clipferry("webhook", "add", receiver.url, "--events", "uploaded", "--json").json
        assert clipferry("webhook", "test", added["id"][:8]).status == 0
        assert clipferry("upload", world.product()).status == 0
        assert receiver.types == ["test", "uploaded"]
        assert all(each.is_genuine(added["secret"]) for each in receiver.received)
        assert "Last delivered" in clipferry("webhook", "list").out
        receiver.status = 500
        tested = clipferry("webhook", "test", added["id"], "--json")
        assert (tested.status, tested.json["problem"]["code"]) == (1, "webhook_not_accepted")
    assert "could not be reached" in clipferry("webhook", "test", added["id"]).err
    listed = clipferry("webhook", "list", "--json")
    assert [(each["url"], each["events"]) for each in listed.json["webhooks"]] == [
        (receiver.url, ["uploaded"])
    ]
    assert "whsec_" not in listed.out + clipferry("webhook", "list").out
    assert clipferry("webhook", "remove", added["id"]).status == 0
    assert clipferry("webhook", "remove", added["id"]).status == 1
    assert clipferry("webhook", "add", receiver.url).out.splitlines()[-1].startswith("whsec_")


def test_the_token_is_kept_until_it_is_renewed_or_given(clipferry, monkeypatch):
    token = clipferry("serve", "token").out.strip()
    assert clipferry("serve", "token", "--json").json == {"token": token}
    assert clipferry("serve", "token", "--new").out.strip() not in (token, "")
    monkeypatch.setenv("CLIPFERRY_SERVE_TOKEN", "short")
    assert "at least 16" in clipferry("serve", "token").err
    monkeypatch.setenv("CLIPFERRY_SERVE_TOKEN", "long-enough-to-be-a-token")
    assert clipferry("serve", "token").out == "long-enough-to-be-a-token\n"
    assert clipferry("serve", "token", "--new", "--json").json["error"]["code"] == "serve_token_is_set"


def test_a_missing_extra_and_a_bad_port_are_explained(clipferry, monkeypatch):
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    assert 'pip install ".[serve]"' in clipferry("serve", "--port", "0").err
    assert clipferry("serve", "--port", "65536").status == 2
