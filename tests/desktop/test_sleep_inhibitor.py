from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import psutil
import pytest
import wakepy

from clipferry.desktop import sleep_inhibitor
from clipferry.desktop.power_request import execution_required
from clipferry.desktop.sleep_inhibitor import SleepInhibitor, has_work_soon
from clipferry.domain.queue.overview import Outlook
from clipferry.features.queueing.commands import Pause, Resume
from tests.support.world import wait_until

NOW = datetime(2030, 1, 7, tzinfo=UTC)


@pytest.mark.parametrize(
    ("minutes", "stays"), [(0, True), (2, True), (55, True), (300, False), (None, False)]
)
def test_it_stays_awake_through_pacing_but_not_until_tomorrows_quota(minutes, stays):
    next_at = None if minutes is None else NOW + timedelta(minutes=minutes)
    assert has_work_soon(Outlook(is_waiting=True, next_at=next_at, waits=()), NOW) is stays


def test_it_follows_the_queue_and_the_setting_and_is_silent_where_it_cannot(world, monkeypatch, capfd):
    monkeypatch.setenv("WAKEPY_FAKE_SUCCESS", "1")
    vigil = SleepInhibitor(world.app, print)

    def is_awake():
        vigil.look()
        return any(mode.active for mode in wakepy.global_modes())

    world.set({"upload.limit_mbps": 0.001})
    world.queue()
    assert not is_awake()
    world.app.work()
    wait_until(is_awake)
    world.set({"desktop.keep_awake": False})
    assert not is_awake()
    world.set({"desktop.keep_awake": True})
    assert is_awake()
    world.do(Pause(scope="all"))
    wait_until(lambda: not is_awake())

    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    world.do(Resume(scope="all"))
    assert not is_awake()
    world.set({"desktop.keep_awake": False})
    assert not is_awake()
    assert capfd.readouterr() == ("", "")


def test_it_asks_to_keep_running_in_standby_and_says_once_to_plug_in(world, monkeypatch):
    told, requests, battery = [], [], SimpleNamespace(power_plugged=False)

    @contextmanager
    def recorded_request():
        with execution_required():
            requests.append("made")
            yield
        requests.append("withdrawn")

    monkeypatch.setattr(sleep_inhibitor, "execution_required", recorded_request)
    monkeypatch.setattr(psutil, "sensors_battery", lambda: battery)
    inhibitor = SleepInhibitor(world.app, lambda problem: told.append(problem.code))
    world.set({"upload.limit_mbps": 0.001})
    world.queue()
    inhibitor.look()
    assert told == requests == []

    world.app.work()
    wait_until(lambda: inhibitor.look() or told)
    for battery.power_plugged, times in ((False, 1), (True, 1), (None, 1), (False, 2)):
        inhibitor.look()
        assert told == ["on_battery"] * times
    world.set({"desktop.keep_awake": False})
    inhibitor.look()
    assert requests == ["made", "withdrawn"]
