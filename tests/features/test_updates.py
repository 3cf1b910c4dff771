import json
import os
import shutil
import subprocess
import sys
from datetime import timedelta
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock

from clipferry.data_dir import DataDir
from clipferry.desktop import update_handover
from clipferry.desktop.launch import INSTALLED
from clipferry.domain.problems import Refusal
from clipferry.features.updates import service as updates_service
from clipferry.features.updates import trial_run
from clipferry.features.updates.service import UpdatesService
from clipferry.features.updates.version_store import PROGRAM
from packager import feed
from tests.support import feeds
from tests.support.world import FakeClock

publisher = feeds.publisher


@pytest.fixture
def home():
    return DataDir.find()


def update(home):
    app = UpdatesService(home)
    release = app.check()
    app.prepare(release, lambda _: None)
    app.install(release)


def refusal(action, *arguments):
    with pytest.raises(Refusal) as refused:
        action(*arguments)
    return refused.value.problem.code


def current(home):
    file = home.versions / "current.json"
    return json.loads(file.read_text()) if file.exists() else None


def test_a_version_is_tried_on_a_copy_with_no_sign_in_and_then_installed(publisher, home, prepare_home):
    prepare_home(home).vault.mkdir()
    home.settings.write_text("{}")
    before = home.database.read_bytes()
    migrates = (
        "import os; os.chdir(os.environ['CLIPFERRY_HOME'])\n"
        "assert sorted(os.listdir()) == ['clipferry.db', 'settings.json']\n"
        "open('clipferry.db', 'w').close()\n"
    )
    publisher.publish_stand_in("1.10.0", migrates + feeds.answering("1.10.0"))
    release = UpdatesService(home).check()
    assert (release.notes_in("th"), release.notes_in("fr")) == (feeds.NOTES["th"], feeds.NOTES["en"])
    update(home)
    assert current(home) == {"version": "1.10.0", "folder": "1.10.0/clipferry"}
    assert home.database.read_bytes() == before
    assert not [*home.versions.glob("*.download"), *home.versions.glob("trial")]


def test_nothing_about_the_user_is_sent_and_a_proxy_is_honoured(publisher, home, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login somchai password secret")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    monkeypatch.setenv("http_proxy", publisher.url)
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    publisher.publish_stand_in("1.1.0")
    update(home)
    for path, headers in publisher.requests:
        assert path.startswith(publisher.url)
        assert set(headers) == {"Host", "User-Agent", "Accept", "Accept-Encoding", "Connection"}
        assert headers["User-Agent"] == "Clipferry"


@pytest.mark.parametrize("by", ["bundle", "system"])
def test_an_offices_proxy_and_certificate_are_honoured(publisher, home, tmp_path, monkeypatch, trust, by):
    publisher.publish_stand_in("1.1.0")
    certificate = publisher.act_as_office_proxy()
    address = f"localhost:{publisher.port}"
    (tmp_path / "bundle" / "update" / "feed.json").write_text(json.dumps({"url": f"https://{address}"}))
    for name in ("no_proxy", "NO_PROXY", "https_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("HTTPS_PROXY", publisher.url)
    assert refusal(update, home) == "update_untrusted"
    trust(publisher.tls, certificate, by)
    update(home)
    assert (current(home)["version"], set(publisher.tunnels)) == ("1.1.0", {address})


@pytest.mark.parametrize("knows_ranges", [True, False])
def test_a_cut_off_download_is_refused_and_then_goes_on(publisher, home, knows_ranges):
    publisher.publish_stand_in("1.1.0")
    publisher.cuts_after, publisher.knows_ranges = 50, knows_ranges
    assert (refusal(update, home), current(home)) == ("update_cut_off", None)
    publisher.cuts_after = None
    update(home)
    assert publisher.requests[-1][1]["Range"] == "bytes=50-"
    assert current(home)["version"] == "1.1.0"


@pytest.mark.parametrize("spoil", [lambda good: good[::-1], lambda good: good + b"more"])
def test_a_changed_archive_is_refused_and_does_not_spoil_the_real_one(publisher, home, spoil):
    served = publisher.publish_stand_in("1.1.0")
    served.write_bytes(spoil(good := served.read_bytes()))
    assert refusal(update, home) == "update_not_genuine"
    assert not (home.versions / "1.1.0").exists()
    served.write_bytes(good)
    update(home)
    assert current(home)["version"] == "1.1.0"


def test_the_kept_start_of_a_wrong_file_is_dropped(publisher, home):
    served = publisher.publish_stand_in("1.1.0")
    served.write_bytes(b"<html>Sign in to the hotel's Wi-Fi")
    assert refusal(update, home) == "update_cut_off"
    publisher.publish("1.1.0")
    update(home)
    assert current(home)["version"] == "1.1.0"


def test_changed_notes_other_keys_and_an_old_or_expired_feed_are_refused(publisher, home, tmp_path):
    check, targets = UpdatesService(home).check, publisher.site / "targets.json"
    assert refusal(check) == "update_unreachable"
    publisher.publish_stand_in("1.1.0")
    old = shutil.copytree(publisher.site, tmp_path / "old")
    targets.write_text(targets.read_text().replace("Faster", "Slower"))
    assert refusal(check) == "update_not_genuine"

    root = feed.make_keys(other := tmp_path / "other")
    feed.sign([publisher.archive("1.1.0")], {}, other / "feed.pem", [root], publisher.site)
    assert refusal(check) == "update_not_genuine"

    publisher.publish_stand_in("1.2.0")
    assert check().version == "1.2.0"
    publisher.site, new = old, publisher.site
    assert refusal(check) == "update_not_genuine"
    publisher.site = new
    publisher.publish("1.2.0", days=-1)
    assert refusal(check) == "update_list_expired"

    for version in ("0.9.0", "1.0.0"):
        publisher.publish_stand_in(version)
        assert check() is None


def test_an_installed_app_follows_a_new_feed_key(publisher, home):
    publisher.publish_stand_in("1.1.0")
    assert UpdatesService(home).check()
    feed.rotate(publisher.keys)
    publisher.publish_stand_in("1.2.0")
    assert UpdatesService(home).check().version == "1.2.0"


@pytest.mark.parametrize(
    "flaw",
    [
        {"code": feeds.answering("1.1.0") + "; raise SystemExit(3)"},
        {"code": feeds.answering("0.9.0")},
        {"name": "clipferry/readme.txt"},
        {"name": "../../escaped"},
    ],
)
def test_a_version_that_does_not_start_is_left_and_not_offered_again(publisher, home, flaw):
    publisher.publish_stand_in("1.1.0", **flaw)
    assert refusal(update, home) == refusal(UpdatesService(home).check_unasked) == "update_did_not_start"
    assert (current(home), [*home.base.rglob("escaped"), *home.versions.glob("1.1.0")]) == (None, [])
    publisher.publish_stand_in("1.1.1")
    assert UpdatesService(home).check_unasked().version == "1.1.1"


def test_a_version_that_failed_for_a_passing_reason_is_tried_again_when_asked(publisher, home, monkeypatch):
    publisher.publish_stand_in("1.1.0", "import os; os.environ['HAS_ROOM']; " + feeds.answering("1.1.0"))
    assert refusal(update, home) == "update_did_not_start"
    monkeypatch.setenv("HAS_ROOM", "1")
    update(home)
    assert current(home)["version"] == UpdatesService(home).check_unasked().version == "1.1.0"


def test_a_version_that_hangs_is_left(publisher, home, monkeypatch):
    monkeypatch.setattr(trial_run, "TIMEOUT_SECONDS", 0.05)
    publisher.publish_stand_in("1.1.0", "import time; time.sleep(60)")
    assert refusal(update, home) == "update_did_not_start"


def test_nothing_is_installed_under_another_clipferry(publisher, home):
    publisher.publish_stand_in("1.1.0")
    with FileLock(DataDir(home.base, practice=True).workers_lock):
        assert (refusal(update, home), current(home)) == ("update_in_use", None)
    with FileLock(home.versions / "update.lock"):
        assert refusal(update, home) == "update_under_way"
    update(home)
    assert sum(path.endswith(".gz") for path, _ in publisher.requests) == 1


def test_a_check_is_due_once_a_day_even_after_a_failure(publisher, home):
    app = UpdatesService(home, clock := FakeClock())
    assert not app.until_next_check()
    refusal(app.check)
    clock.advance(hours=23)
    assert app.until_next_check() == timedelta(hours=1)
    clock.advance(days=-400)
    assert not app.until_next_check()


def test_only_older_versions_are_pruned(publisher, home):
    for name in ("0.9.0", "1.0.0", "1.1.0", "0.8.0.failed"):
        (home.versions / name).mkdir(parents=True)
    UpdatesService(home).prune()
    assert sorted(path.name for path in home.versions.iterdir()) == ["0.8.0.failed", "1.0.0", "1.1.0"]


def test_the_installed_program_hands_over_only_to_a_newer_one_that_runs(publisher, tmp_path, monkeypatch):
    home, ran = DataDir(tmp_path / "elsewhere"), []
    publisher.publish_stand_in("1.1.0")
    update(home)
    (installed := tmp_path / PROGRAM).touch()

    def cannot_run(command, env):
        ran.append((Path(command[0]), command[1:], env[INSTALLED]))
        raise PermissionError

    monkeypatch.setattr(os, "execve", lambda _, *rest: cannot_run(*rest))
    monkeypatch.setattr(update_handover, "Popen", cannot_run)
    monkeypatch.setattr(sys, "executable", str(installed))
    update_handover.hand_over(["tasks"])
    update_handover.hand_over(opening := ["open", f"--data-folder={home.base}"])
    assert ran == [(home.versions / "1.1.0" / "clipferry" / PROGRAM, opening, str(installed))]

    monkeypatch.setattr(update_handover, "__version__", "1.1.0")
    update_handover.hand_over(opening)
    (home.versions / "current.json").write_text('{"version": 7, "folder": "1.1.0/clipferry"}')
    update_handover.hand_over(opening)
    assert len(ran) == 1


def test_a_build_with_no_feed_says_so(publisher, home, tmp_path, monkeypatch):
    monkeypatch.setattr(updates_service, "bundled", lambda _: tmp_path)
    assert refusal(UpdatesService(home).check) == "updates_off"
    assert not home.base.exists()


def test_on_windows_the_console_waits_for_the_newer_program(publisher, home, tmp_path, monkeypatch):
    publisher.publish_stand_in(
        "1.1.0", feeds.answering("1.1.0") + "; import sys; sys.exit(len(sys.argv) - 4)"
    )
    update(home)
    (installed := tmp_path / PROGRAM).touch()
    monkeypatch.setattr(
        update_handover, "sys", SimpleNamespace(platform="win32", executable=installed, exit=sys.exit)
    )
    monkeypatch.setattr(
        update_handover, "Popen", lambda command, env: subprocess.Popen([sys.executable, *command])
    )
    with pytest.raises(SystemExit) as ended:
        update_handover.hand_over(["tasks", "--out", "a.csv", "--json"])
    assert ended.value.code == 1
