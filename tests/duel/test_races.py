import os
import subprocess
import sys
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import pytest

from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import DAY
from clipduel.services import advertising, jobs, live, offers, ratings
from clipduel.services.site import open_site
from clipduel.store import tables
from tests.duel.arena import serving
from tests.duel.test_viewers import advertise
from tests.support.world import wait_until

# The real server, killed when two of the ledger's three rows are written.
DOOMED = """
import psutil, sqlalchemy
from clipduel.cli import run

@sqlalchemy.event.listens_for(sqlalchemy.Engine, "before_cursor_execute")
def die(link, cursor, statement, parameters, *_):
    if statement.startswith("INSERT INTO ledger") and "opponent" in str(parameters):
        print("Killed in the share-out", flush=True)
        psutil.Process().kill()

run(["serve", "--port", "0"])
"""


@pytest.fixture
def sites(any_arena):
    """Two that share nothing but the database, as two servers would."""
    with closing(open_site(any_arena.environment, any_arena.site.clock)) as second:
        yield any_arena.site, second


def at_once(sites, acts):
    """Counts how they ended."""
    gate = threading.Barrier(len(acts))

    def run(number):
        gate.wait()
        try:
            acts[number](sites[number % 2])
        except Refusal as refusal:
            return refusal.code
        return "done"

    with ThreadPoolExecutor(len(acts)) as pool:
        return Counter(pool.map(run, range(len(acts))))


def crowd(arena, size):
    return arena.people(*(f"guest{number}" for number in range(size)))


def test_50_acceptances_give_one_opponent(any_arena, sites):
    host = any_arena.person("host")
    duel = any_arena.pending(host)
    sent = [offers.invite(sites[0], host, duel.id, guest.username) for guest in crowd(any_arena, 50)]
    acts = [partial(offers.accept, me=offer.guest, offer_id=offer.id) for offer in sent]
    assert at_once(sites, acts) == {"done": 1, "offer_closed": 49}
    [taken] = [offer for offer in any_arena.rows(tables.offers) if offer.state != "cancelled"]
    assert any_arena.fresh(duel).opponent.id == taken.guest_id


def test_nobody_is_live_twice(any_arena, sites):
    star, acts = any_arena.person("star"), []
    for days, host in enumerate(crowd(any_arena, 8), 1):
        duel = any_arena.accepted(host, star, scheduled_at=any_arena.now() + days * DAY)
        for side in (host, star):
            live.agree(sites[0], side, duel.id)
        live.heartbeat(sites[0], star, duel.id)
        acts.append(partial(live.start, me=host, duel_id=duel.id))
    assert at_once(sites, acts) == {"done": 1, "busy": 7}
    assert Counter(duel.state for duel in any_arena.rows(tables.duels)) == {"live": 1, "accepted": 7}


def test_a_budget_is_never_overspent(any_arena, sites):
    duel = any_arena.live(*any_arena.people("ann", "bob"))
    advertise(any_arena, any_arena.person("boss", "admin"), budget_cents=25)

    def look_and_click(site, viewer):
        if seen := advertising.show(site, viewer, duel.id):
            advertising.click(site, viewer, seen.id)

    acts = [partial(look_and_click, viewer=viewer) for viewer in crowd(any_arena, 30) for _ in range(2)]
    assert at_once(sites, acts) == {"done": 60}
    charged = sum(one.cents for one in any_arena.rows(tables.impressions))
    [advertisement], [duel] = any_arena.rows(tables.advertisements), any_arena.rows(tables.duels)
    assert charged == advertisement.spent_cents == duel.revenue_cents == 25


def test_each_job_runs_once_among_many_runners(any_arena, sites):
    ran = []
    with sites[0].database.write() as link:
        for subject in range(10):
            jobs.schedule(link, "slow" if subject % 2 else "quick", subject, 0)

    def run(site):
        runner = jobs.JobRunner(site)
        runner.register("quick", lambda _site, _link, subject: ran.append(subject))
        runner.register_leased("slow", lambda _site, subject: ran.append(subject))
        runner.run_due()

    assert at_once(sites, [run] * 6) == {"done": 6}
    assert (sorted(ran), any_arena.rows(tables.jobs)) == (list(range(10)), [])


def test_a_slow_job_keeps_its_lease_and_is_tried_again_after_failing(arena):
    arena.set(job_lease_seconds=0.03)
    runner, calls = jobs.JobRunner(arena.site), []

    def work(site, _):
        calls.append(site.clock.now())
        if len(calls) == 1:
            site.clock.advance(5)
            wait_until(lambda: arena.rows(tables.jobs)[0].due_at > site.clock.now())
            raise OSError("The disk is full")
        return site.clock.now() + 1 if len(calls) == 2 else None

    runner.register_leased("work", work)
    with arena.site.database.write() as link:
        jobs.schedule(link, "work", 1, 0)
    for seconds in (0, 29, 1, 1, 99):
        arena.site.clock.advance(seconds)
        runner.run_due()
    assert [call - calls[0] for call in calls] == [0, 35, 36]


def test_a_server_killed_during_the_share_out_finishes_it_once(any_arena):
    arena, site = any_arena, any_arena.site
    site.clock.advance(-2 * DAY)
    ann, bob, cat = arena.people("ann", "bob", "cat")
    duel = arena.completed(ann, bob)
    advertise(arena, arena.person("boss", "admin"))
    advertising.click(site, cat, advertising.show(site, cat, duel.id).id)
    ratings.rate(site, cat, duel.id, "creator", 4)
    ratings.rate(site, cat, duel.id, "opponent", 2)
    environment = os.environ | arena.environment
    doomed = subprocess.run([sys.executable, "-c", DOOMED], env=environment, capture_output=True, timeout=90)
    assert b"Killed in the share-out" in doomed.stdout
    assert arena.rows(tables.ledger) == []
    with serving(arena.environment):
        wait_until(lambda: arena.rows(tables.ledger))
    arena.wait(3 * DAY)
    assert {one.party: one.cents for one in arena.rows(tables.ledger)} == {
        "platform": 2,
        "creator": 6,
        "opponent": 3,
    }
    assert [one.kind for one in arena.rows(tables.notifications)].count("earnings") == 2
    assert arena.fresh(duel).creator.elo == 1516
