import webbrowser
from pathlib import Path

from tests.support.world import approve


def test_login_gives_the_notice_and_the_policy_beside_the_address(new_world, clipferry, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", approve)
    clipferry("account", "setup", new_world.client_file())
    login = clipferry("account", "login")
    notice, policy, _ = login.err.splitlines()
    assert login.out.startswith("http://127.0.0.1")
    assert "you certify" in notice
    assert Path(policy.partition(" and in ")[2]).read_text(encoding="utf-8").startswith("# Privacy policy")
