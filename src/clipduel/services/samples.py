"""The demo's people and duels. They are made through the services, and marked as samples."""

from dataclasses import replace

from filelock import FileLock
from sqlalchemy import select

from clipduel.rules.clock import Clock
from clipduel.rules.models import Duel, Person
from clipduel.rules.settings import DAY, Settings
from clipduel.services import (
    advertising,
    comments,
    duels,
    earnings,
    jobs,
    live,
    moderation,
    offers,
    ratings,
    viewing,
)
from clipduel.services.identity import accounts
from clipduel.services.site import Site
from clipduel.store import lookups, tables

PASSWORD = "sample-duels"
_PEOPLE = (
    ("sample_mali", "มะลิ", "TH", "th"),
    ("sample_niran", "นิรันดร์", "TH", "th"),
    ("sample_omar", "عمر", "EG", "ar"),
    ("sample_layla", "ليلى", "SA", "ar"),
    ("sample_june", "June", "GB", "en"),
    ("sample_admin", "Sample admin", "US", "en"),
)
FIRST_NAME = _PEOPLE[0][0]
# The creator, the opponent, the category, the title, a comment, and the stars of each side.
_FINISHED = (
    (0, 1, "products", "หม้อทอดไร้น้ำมัน รุ่นไหนคุ้มกว่า", "เทียบกันชัดดี ขอบคุณค่ะ", (5, 3)),
    (2, 3, "debate", "الكتاب الورقي أم الإلكتروني؟", "نقاش ممتع من الطرفين", (3, 4)),
    (4, 0, "cooking", "The best omelette in five minutes", "Too close to call!", (4, 4)),
)
_COMING = (
    (1, "music", "ดวลกีตาร์โปร่ง เพลงละสามนาที"),
    (3, "cooking", "تحدي القهوة العربية"),
    (4, "products", "Budget earbuds, head to head"),
)


def seed(site: Site) -> tuple[list[str], str]:
    """Adds the sample people and duels unless they are there, and gives their user names and password."""
    with FileLock(site.home / "samples.lock"):
        with site.database.read() as link:
            is_done = lookups.find_row(link, tables.people, is_sample=True)
            is_in_use = link.scalar(select(tables.people.c.id).limit(1))
        if not is_done:
            _add(site, is_in_use=bool(is_in_use))
    return [name for name, *_ in _PEOPLE], PASSWORD


def _add(site: Site, *, is_in_use: bool) -> None:
    # The usual limits, since the site's own may not allow these stories.
    usual = Settings(password_memory_kib=site.settings.password_memory_kib, first_elo=site.settings.first_elo)
    past = replace(site, clock=Clock(site.clock.now() - 4 * DAY), settings=usual)
    cast = [_person(past, *details) for details in _PEOPLE]
    admin, now = cast[-1].model_copy(update={"role": "admin"}), past.clock.now()
    # Among real people, a known password opens no admin's account, and made-up cents reach no ledger.
    if not is_in_use:
        moderation.make_admin(past, admin.username)
    advertising.create(
        past,
        admin,
        title="Sample advertisement",
        text="Views and clicks earn money for both sides.",
        url="https://example.com/",
        budget_cents=10_000,
        starts_at=now,
        ends_at=site.clock.now() + (0 if is_in_use else 365 * DAY),
    )
    for first, second, category, title, comment, stars in _FINISHED:
        duel = _duel(past, cast[first], category, title)
        viewers = [person for person in cast if person not in (cast[first], cast[second])]
        _play(past, duel, cast[second], viewers, stars)
        comments.add(past, viewers[0], duel.id, comment)
    today = replace(past, clock=site.clock)
    for days, (first, category, title) in enumerate(_COMING, 2):
        duel = _duel(today, cast[first], category, title, site.clock.now() + days * DAY)
    offers.invite(today, duel.creator, duel.id, "sample_mali")
    offers.ask(today, cast[2], duel.id)


def _person(site: Site, username: str, name: str, country: str, language: str) -> Person:
    person = accounts.sign_up(
        site,
        email=f"{username}@example.com",
        username=username,
        password=PASSWORD,
        display_name=name,
        country=country,
        language=language,
    )
    with site.database.write() as link:
        lookups.update_row(link, tables.people, person.id, is_sample=True)
    return person


def _duel(site: Site, creator: Person, category: str, title: str, at: float | None = None) -> Duel:
    duel = duels.create(site, creator, title=title, category=category, scheduled_at=at)
    with site.database.write() as link:
        lookups.update_row(link, tables.duels, duel.id, is_sample=True)
    return duel


def _play(site: Site, duel: Duel, opponent: Person, viewers: list[Person], stars: tuple[int, int]) -> None:
    offers.accept(site, duel.creator, offers.ask(site, opponent, duel.id).id)
    for side in (duel.creator, opponent):
        live.agree(site, side, duel.id)
    live.heartbeat(site, duel.creator, duel.id)
    live.start(site, opponent, duel.id)
    for viewer in viewers[:2]:
        viewing.watch(site, viewer, duel.id, 240, is_finished=True)
        viewing.react(site, viewer, duel.id, 1)
        ratings.rate(site, viewer, duel.id, "creator", stars[0])
        ratings.rate(site, viewer, duel.id, "opponent", stars[1])
        if impression := advertising.show(site, viewer, duel.id):
            advertising.click(site, viewer, impression.id)
    site.clock.advance(240)
    live.end(site, opponent, duel.id)
    site.clock.advance(DAY)
    with site.database.write() as link:
        ratings.settle(site, link, duel.id)
        earnings.share_out(site, link, duel.id)
        # A sample has no recording to merge.
        jobs.unschedule(link, duel.id, "merge", "settle", "share_out")
