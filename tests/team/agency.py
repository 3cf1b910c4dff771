"""A real team, made and joined as people do it. Its two clients are CHANNEL and OTHER_CHANNEL."""

from contextlib import ExitStack

import psycopg
import pytest

from clipferry.domain.problems import Refusal
from clipferry.domain.roles import Role
from clipferry.features.team.commands import Approve
from clipferry.features.team.service import TeamService
from clipferry.store.open_database import membership_of
from tests.support.world import CHANNEL, OTHER_CHANNEL, QUICK, World


class Agency:
    def __init__(self, folder, url):
        self.url = url
        self._folder = folder
        self._cleanup = ExitStack()
        self._patch = self._cleanup.enter_context(pytest.MonkeyPatch.context())
        self.owner = self.computer("owner")
        self.owner.app.service(TeamService).create(url, "owner")
        self.owner.restart()
        self.owner.connect(CHANNEL)
        self.owner.connect(OTHER_CHANNEL)

    def close(self):
        self._cleanup.close()

    def computer(self, name):
        world = World(self._folder / name, server=None if name == "owner" else self.owner.server)
        self._cleanup.callback(world.close)
        self._patch.setenv("CLIPFERRY_API_URL", world.server.url)
        world.folder.mkdir(exist_ok=True)
        world.open()
        world.set(QUICK)
        return world

    def hire(self, name, role, *channels):
        world = self.computer(name)
        world.app.service(TeamService).join(
            self.owner.app.service(TeamService).invite(name, Role(role), channels or [CHANNEL])
        )
        world.restart()
        return world


def psql(world):
    """A connection with the member's own login."""
    return psycopg.connect(membership_of(world.home).url(), autocommit=True)


def approve_all(world):
    return world.do(
        Approve(marks={clip.task_id: clip.mark for clip in world.app.service(TeamService).submissions()})
    )


def refusal_of(action, *arguments):
    with pytest.raises(Refusal) as raised:
        action(*arguments)
    return raised.value.problem.code
