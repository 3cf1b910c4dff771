"""Quota and pacing are the team's."""

import psycopg
import pytest

from clipferry.features.settings.service import SettingsService
from tests.support.world import CHANNEL
from tests.team.agency import psql, refusal_of

UPLOADS = "quota.uploads_per_day"


def setting(world, key):
    return world.app.service(SettingsService).all().get(key)


def test_they_begin_as_the_founders_and_only_a_manager_of_every_channel_changes_them(agency):
    owner, of_all = agency.owner, agency.hire("Lek", "manager", "*")
    of_one, viewer = agency.hire("Bo", "manager", CHANNEL), agency.hire("client", "viewer")
    of_one.app.services.settings.change({"pacing.preset": "careful", UPLOADS: 3})
    assert (setting(of_one, "pacing.preset"), of_one.app.queries.quota().uploads_limit) == ("off", 100)

    of_all.set({UPLOADS: "7", "pacing.preset": "quick", "pacing.hours": "22:00-06:00"})
    for world in (owner, of_one, viewer):
        assert (setting(world, "pacing.hourly_cap"), setting(world, "pacing.hours")) == (60, "")
        assert world.app.queries.quota().uploads_limit == 7
    assert setting(of_all, "pacing.hours") == "22:00-06:00"

    assert refusal_of(of_one.set, {UPLOADS: 8, "workers": 9}) == "not_allowed"
    assert refusal_of(owner.set, {UPLOADS: 8, "workers": 99}) == "bad_setting"
    with psql(of_one) as link:
        assert link.execute("UPDATE team_limits SET value = '8'").rowcount == 0
        with pytest.raises(psycopg.errors.InsufficientPrivilege):
            link.execute("INSERT INTO team_limits VALUES ('more', '8')")
    assert (setting(of_one, UPLOADS), setting(of_one, "workers")) == (7, 3)


def test_a_value_that_no_setting_takes_stops_nobody(agency):
    with psql(agency.owner) as link:
        link.execute("UPDATE team_limits SET value = '[]'")
    assert agency.owner.app.queries.quota().uploads_limit == 100
    agency.owner.set({UPLOADS: 5})
    assert agency.owner.app.queries.quota().uploads_limit == 5
