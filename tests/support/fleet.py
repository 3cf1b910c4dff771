"""A team's computers: each a data folder with a member's own login, and an engine in a process of its own."""

import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from clipferry.domain.roles import EVERY_CHANNEL, Role
from clipferry.features.team.service import TeamService
from tests.support.world import CHANNEL, QUICK, World

_CHECKOUT = Path(__file__).parents[2]


def found_team(owner, url):
    """Makes a lone seller's world the owner of a new team."""
    owner.app.service(TeamService).create(url, "owner")
    owner.restart()


def new_member(owner, name, role=Role.MANAGER, signs_in=(CHANNEL,), settings=None, channels=(EVERY_CHANNEL,)):
    """A world beside the owner's, on the same practice channel. The caller closes it."""
    world = World(owner.folder / name, owner.clock, owner.server)
    world.folder.mkdir()
    world.open()
    world.set(QUICK | (settings or {}))
    world.app.service(TeamService).join(owner.app.service(TeamService).invite(name, role, channels))
    world.restart()
    for channel_id in signs_in:
        world.connect(channel_id)
    return world


class Engine:
    """`clipferry run --wait` on a world's data folder, or another module in its place."""

    def __init__(self, world, arguments=("clipferry", "run", "--wait")):
        self._world = world
        self._arguments = arguments
        self.log = world.folder / "engine.log"
        self.process = None

    def start(self):
        environment = {
            "CLIPFERRY_HOME": str(self._world.home.base),
            "CLIPFERRY_API_URL": self._world.server.url,
        }
        with self.log.open("ab") as log:
            self.process = psutil.Popen(
                [sys.executable, "-m", *self._arguments],
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=_CHECKOUT,
                env=os.environ | environment,
            )
        return self

    def kill(self):
        if self.process:
            with suppress(psutil.NoSuchProcess):
                self.process.kill()
            self.process.communicate()
            self.process = None
