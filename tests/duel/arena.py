"""A site on a stopped clock, and short ways to reach each state of a duel."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager
from functools import cached_property

import pytest
from sqlalchemy import select
from starlette.testclient import TestClient

from clipduel.rules.clock import Clock
from clipduel.rules.refusals import Refusal
from clipduel.server import create_app, create_runner
from clipduel.services import duels, live, offers
from clipduel.services.identity import accounts, sessions
from clipduel.services.site import open_site
from clipduel.store import lookups, tables
from clipduel.web.auth import SESSION_COOKIE, VISITOR_COOKIE, csrf_token_for


class Arena:
    PASSWORD = "a long password"

    def __init__(self, home, url=None):
        self.environment = {
            "CLIPDUEL_HOME": str(home),
            "CLIPDUEL_DATABASE_URL": url or "",
            "CLIPDUEL_PASSWORD_MEMORY_KIB": "32",
            "CLIPDUEL_PUBLISH_HOLD_SECONDS": "0",
            "CLIPDUEL_JOB_POLL_SECONDS": "0.05",
        }
        self.site = open_site(self.environment, Clock(int(Clock().now())))

    @cached_property
    def app(self):
        return create_app(self.site)

    @cached_property
    def runner(self):
        return create_runner(self.site)

    def now(self):
        return self.site.clock.now()

    def wait(self, seconds):
        self.site.clock.advance(seconds)
        self.runner.run_due()

    def set(self, **settings):
        self.site.settings = self.site.settings.model_copy(update=settings)
        self.environment |= {f"CLIPDUEL_{name.upper()}": str(value) for name, value in settings.items()}

    def person(self, name, role="user", **details):
        person = accounts.sign_up(
            self.site, email=f"{name}@example.com", username=name, password=self.PASSWORD, **details
        )
        with self.site.database.write() as link:
            lookups.update_row(link, tables.people, person.id, role=role)
            return lookups.person(link, person.id)

    def people(self, *names):
        return [self.person(name) for name in names]

    def pending(self, creator, **details):
        return duels.create(
            self.site, creator, **{"title": "Rival kettles", "category": "products"} | details
        )

    def accepted(self, creator, opponent, **details):
        offer = offers.ask(self.site, opponent, self.pending(creator, **details).id)
        return offers.accept(self.site, creator, offer.id)

    def live(self, creator, opponent, **details):
        duel = self.accepted(creator, opponent, **details)
        for side in (creator, opponent):
            live.agree(self.site, side, duel.id)
        live.heartbeat(self.site, opponent, duel.id)
        return live.start(self.site, creator, duel.id)

    def completed(self, creator, opponent, **details):
        return live.end(self.site, creator, self.live(creator, opponent, **details).id)

    def fresh(self, duel):
        with self.site.database.read() as link:
            return lookups.duel(link, duel.id)

    def rows(self, table):
        with self.site.database.read() as link:
            return link.execute(select(table).order_by(*table.primary_key)).all()

    def token(self, person):
        with self.site.database.write() as link:
            return sessions.create(self.site, link, person.id)

    def client(self, person=None):
        name, value = (SESSION_COOKIE, self.token(person)) if person else (VISITOR_COOKIE, "a-visitor")
        return TestClient(self.app, cookies={name: value}, headers={"X-CSRF-Token": csrf_token_for(value)})


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as caught:
        yield
    assert caught.value.code == code


@contextmanager
def serving(environment, command="serve"):
    """A real server, on the system's clock. Gives its process and its address."""
    arguments = [sys.executable, "-m", "clipduel", command, "--port", "0"]
    with subprocess.Popen(
        arguments, env=os.environ | environment, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            addresses = (re.search(r"Clipduel is at (http://[\d.:]+)", line) for line in process.stdout)
            yield process, next(filter(None, addresses))[1]
        finally:
            process.kill()
