"""Times Clipduel's feed with 100,000 duels and 10,000 people, and with a tenth, on both databases."""

import random
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

from sqlalchemy import Connection, Table, insert

from benchmarks.bench import Report
from clipduel.rules.models import CATEGORIES, LANGUAGES
from clipduel.rules.settings import DAY
from clipduel.store import lookups, tables
from tests.duel.arena import Arena
from tests.support.postgres import Postgres

PEOPLE, DUELS_EACH, VIEWERS, ROUNDS = 10_000, 10, 100, 2
COUNTRIES = ("TH", "EG", "SA", "GB", "US", "MY")
WORDS = ["kettle", "earbuds", "guitar", "omelette", "หม้อทอด", "ลิปสติก", "กาแฟ", "قهوة", "كتاب", "هاتف"]


def people_rows(count: int, dice: random.Random, now: float) -> Iterator[dict[str, object]]:
    for number in range(count):
        where = {"language": dice.choice(LANGUAGES), "country": dice.choice(COUNTRIES)}
        yield {"username": f"person{number}", "role": "user", "created_at": now, "seen_at": now, **where}


def duel_rows(people: int, dice: random.Random, now: float) -> Iterator[dict[str, object]]:
    """Over a year, and the newest hundred are live."""
    count = people * DUELS_EACH
    for number in range(count):
        creator, opponent = dice.sample(range(1, people + 1), 2)
        title, at = (
            " ".join([*dice.sample(WORDS, 2), f"model{number}"]),
            now - 365 * DAY * (1 - number / count),
        )
        views = int(dice.paretovariate(1) * 10)
        yield {
            "state": "live" if number >= count - 100 else "completed",
            "title": title,
            "search_text": title,
            "category": dice.choice(CATEGORIES),
            "language": dice.choice(LANGUAGES),
            "country": dice.choice(COUNTRIES),
            "creator_id": creator,
            "opponent_id": opponent,
            "created_at": at,
            "removal_at": at,
            "views": views,
            "likes": dice.randrange(views),
            "creator_star_total": dice.randint(10, 50),
            "creator_star_count": 10,
        }


def add_history(link: Connection, people: int, dice: random.Random, now: float) -> None:
    """Everyone has some, and the viewers who are timed have ten times as much."""

    def rows(table: Table, column: str, among: range, each: int, **rest: object) -> None:
        every = [
            {"person_id": person, column: other, **rest}
            for person in range(1, people + 1)
            for other in dice.sample(among, each * 10 if person <= VIEWERS else each)
        ]
        link.execute(insert(table), every)

    others, duels = range(1, people + 1), range(1, people * DUELS_EACH + 1)
    rows(tables.follows, "other_id", others, 3)
    rows(tables.blocks, "other_id", others, 1)
    rows(tables.views, "duel_id", duels, 10, seen_at=now)
    rows(tables.reactions, "duel_id", duels, 2, value=1)
    rows(tables.hidden, "duel_id", duels, 1)
    sought = [
        {"person_id": person, "keyword": word, "times": dice.randint(1, 9), "searched_at": now}
        for person in others
        for word in (dice.choice(WORDS), f"rare{person}")
    ]
    link.execute(insert(tables.searches), sought)


def fill(arena: Arena, people: int) -> list[dict[str, str]]:
    """Gives the headers of the viewers who are timed."""
    dice, now = random.Random(1), arena.now()
    with arena.site.database.write() as link:
        link.execute(insert(tables.people), list(people_rows(people, dice, now)))
        link.execute(insert(tables.duels), list(duel_rows(people, dice, now)))
        add_history(link, people, dice, now)
        if link.dialect.name == "postgresql":
            # As its autovacuum would have on a site that grew. Nothing does so for SQLite.
            link.exec_driver_sql("ANALYZE")
        viewers = lookups.persons(link, range(1, VIEWERS + 1)).values()
    return [{"Authorization": f"Bearer {arena.token(viewer)}"} for viewer in viewers]


def measure(report: Report, name: str, postgres: Postgres | None) -> None:
    """The whole request, from its token to its JSON. The sizes take turns, so that noise falls on both."""
    with ExitStack() as stack:
        sites = []
        for people in (PEOPLE // 10, PEOPLE):
            home = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="clipduel-benchmark-")))
            arena = Arena(home, postgres and postgres.empty_database())
            stack.enter_context(closing(arena.site))
            sites.append((stack.enter_context(arena.client()), fill(arena, people), []))
        for turn in range(VIEWERS * ROUNDS):
            for client, viewers, times in sites:
                began = time.perf_counter()
                feed = client.get("/api/feed", headers=viewers[turn % VIEWERS])
                times.append(time.perf_counter() - began)
                assert len(feed.json()) == arena.site.settings.page_size
    tenth, whole = (times for *_, times in sites)
    report.at_most(
        f"{name}: median, to that of a tenth", statistics.median(whole), statistics.median(tenth), 2
    )
    report.under(f"{name}: 95th percentile", statistics.quantiles(whole, n=20)[-1] * 1000, 100, "ms")


def main() -> int:
    report = Report()
    measure(report, "SQLite", None)
    with Postgres() as postgres:
        measure(report, "PostgreSQL", postgres)
    return report.exit_code


if __name__ == "__main__":
    sys.exit(main())
