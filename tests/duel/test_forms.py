"""Forms do their work once, as it was chosen, and lose nothing that was typed."""

import io
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from PIL import Image

from clipduel.pages.localization import Localizer
from clipduel.rules.search_terms import CATEGORY_NAMES
from clipduel.rules.settings import DAY, HOUR
from clipduel.services import advertising, duels, notifications, offers, people, search, viewing
from clipduel.services.form_submissions import FormSubmission
from clipduel.store import tables
from clipduel.web.auth import SESSION_COOKIE
from tests.duel.reader import Page, Reader


def reader(arena, person=None):
    return Reader(arena.client(person))


def tap(visitor, action, times=3, **typed):
    """Sends one form several times at once, and once more after the answers."""
    form = visitor.page.form(action)

    def send(_):
        return visitor.client.post(form.address, data=form.values | typed, follow_redirects=False)

    with ThreadPoolExecutor(times) as pool:
        answers = [*pool.map(send, range(times)), send(0)]
    assert {(one.status_code, one.headers["location"]) for one in answers} == {
        (303, answers[0].headers["location"])
    }
    return answers


def test_a_form_that_is_sent_many_times_does_its_work_once(any_arena):
    arena, ann = any_arena, reader(any_arena)
    ann.open("/sign-up")
    answers = tap(ann, "sign_up", email="ann@example.com", username="ann", password=arena.PASSWORD)
    [token] = {one.cookies[SESSION_COOKIE] for one in answers}
    assert token not in str(arena.rows(tables.form_submissions))
    ann.open("/create")
    tap(ann, "create", title="Kettles")
    [duel] = arena.rows(tables.duels)
    offers.ask(arena.site, arena.person("bob"), duel.id)
    ann.open(f"/duels/{duel.id}")
    tap(ann, "accept")
    for text in ("Hello", "Changed after going back"):
        tap(ann, "comment", text=text)
    ann.open(f"/duels/{duel.id}")
    tap(ann, "comment", text="Hello")
    assert len(arena.rows(tables.comments)) == 3
    tap(ann, "/sign-out")


def test_another_browser_gets_no_stored_answer(arena):
    arena.person("ann")
    owner, stranger = reader(arena), reader(arena)
    stranger.client.cookies.set("clipduel_visitor", "another-visitor")
    form = owner.open("/sign-in").form("sign_in")
    sent = form.values | {"name": "ann", "password": arena.PASSWORD}
    answers = [one.client.post(form.address, data=sent, follow_redirects=False) for one in (owner, stranger)]
    assert [one.status_code for one in answers] == [303, 403]


def test_a_form_is_freed_when_the_server_that_took_it_has_died(arena):
    submission = FormSubmission(arena.site, b"a form")
    assert [submission.claim(), submission.claim(), submission.response()] == [True, False, None]
    arena.site.clock.advance(60)
    assert submission.claim()


def test_a_form_from_before_another_sign_in_comes_back_as_typed(arena):
    person = arena.person("ann")
    ann = reader(arena, person)
    ann.open("/create")
    ann.client.cookies.set(SESSION_COOKIE, arena.token(person))
    assert "send it again" in ann.send("create", status=403, title="Kettles", rules="No lids").text
    assert "No lids" in ann.send("create").text


def test_a_phone_photo_is_shrunk_and_saved_with_the_profile(arena):
    ann = reader(arena, arena.person("ann"))
    Image.new("RGB", (8000, 6000), "teal").save(photo := io.BytesIO(), "JPEG")
    ann.open("/settings")
    page = ann.send("update", status=422, bio="My new bio", files={"avatar": ("a.jpg", b"words")})
    assert page.form("update").values["bio"] == "My new bio"
    ann.send("update", files={"avatar": ("a.jpg", photo.getvalue().ljust(6_000_000, b"\0"))})
    assert Image.open(io.BytesIO(ann.client.get("/api/people/ann/avatar").content)).size == (256, 256)
    assert ann.client.get("/api/me").json()["person"]["bio"] == "My new bio"
    assert "/avatar?v=" not in ann.send("update", remove_avatar="1").html
    assert arena.rows(tables.avatars) == []

    released = {"csrf": ann.page.form("update").values["csrf"], "do": "set_avatar"}
    page = Page(ann.client.post("/settings/avatar", data=released, files={"avatar": ("a", photo.getvalue())}))
    assert "/avatar?v=1" in page.html


def test_a_duel_is_created_as_the_form_said(arena):
    person = arena.person("ann", country="TH")
    ann = reader(arena, person)
    ann.client.cookies.set("clipduel_zone", "Asia/Bangkok")
    assert "Time zone: Asia/Bangkok" in ann.open("/create").text
    ann.client.cookies.set("clipduel_zone", "Asia/Riyadh")
    at = arena.now() // 60 * 60 + DAY
    typed = datetime.fromtimestamp(at + 7 * HOUR, UTC).strftime("%Y-%m-%dT%H:%M")
    ann.send("create", title="Kettles", country="", scheduled_at=typed)
    assert [(duel.country, duel.scheduled_at) for duel in arena.rows(tables.duels)] == [("", at)]
    by_api = arena.client(person).post("/api/duels", json={"title": "Kettles", "category": "other"})
    assert by_api.json()["country"] == "TH"


def test_inviting_from_a_profile_and_from_search_and_answering_on_the_duels_page(arena):
    ann, bob, cat, dan = (reader(arena, one) for one in arena.people("ann", "bob", "cat", "dan"))
    assert 'href="/create?invite=bob"' in ann.open("/people/bob").html
    ann.open("/create?invite=bob")
    path = ann.send("create", title="Kettles").path
    assert "@cat" in ann.open("/search?query=cat").text
    assert ann.send("invite", "cat", message="Come on").path == path
    dan.open(path)
    assert "You asked to join" in dan.send("ask").text
    assert (ann.open(path).text.count("Invited"), ann.page.text.count("Asks to join")) == (2, 1)
    assert "Come on" not in bob.open(path).text
    assert "Come on" in cat.open(path).text
    assert "I agree to publication" in cat.send("accept").text
    for other in (bob, dan):
        assert "Someone else is the opponent in “Kettles”." in other.open("/notifications").text
        assert "Someone else was accepted" in other.open("/offers").text


def test_the_sender_is_told_of_a_lapse(arena):
    ann, bob, cat = arena.people("ann", "bob", "cat")
    duel = arena.pending(ann, scheduled_at=arena.now() + 3 * DAY)
    offers.ask(arena.site, bob, duel.id)
    offers.invite(arena.site, ann, duel.id, "cat")
    arena.wait(DAY)
    told = [notifications.listed(arena.site, one)[0].event for one in (ann, bob, cat)]
    assert told == ["invitation_lapsed", "request_lapsed", "invitation"]


def test_a_block_leaves_ones_own_record_whole(arena):
    ann, bob = arena.people("ann", "bob")
    duel = arena.completed(ann, bob)
    people.block(arena.site, bob, "ann")
    for me in (ann, bob):
        assert [one.id for one in duels.listed(arena.site, me, username=me.username)] == [duel.id]
    assert duels.listed(arena.site, ann, username="bob") == []


def test_hidden_duels_are_listed_in_the_settings(arena):
    person = arena.person("ann")
    viewing.hide(arena.site, person, arena.pending(arena.person("bob")).id)
    ann = reader(arena, person)
    assert "Rival kettles" in ann.open("/settings").text
    assert "Rival kettles" not in ann.send("unhide").text


def test_search_finds_what_people_type(any_arena):
    site, ann = any_arena.site, any_arena.person("ann_lee")
    coffee = any_arena.pending(ann, title="قهوة الصباح", category="cooking")
    chess = any_arena.pending(ann, title="Who's best: chess", category="games")
    names = (*CATEGORY_NAMES["cooking"], "الطبخ", "Cooking")
    for query in (*names, "القهوة", "بالقهوة", "«قهوة»؟", "طبخ، صباح"):
        assert search.find(site, None, query).duels == [coffee], query
    for query in ("ألعاب", "الألعاب", "who’s best?", '"chess", (เกม)'):
        assert search.find(site, None, query).duels == [chess], query
    assert search.find(site, None, "@Ann_Lee").people == [ann]


@pytest.mark.parametrize(("place", "language"), [(0, "ar"), (1, "th")])
def test_search_knows_the_categories_as_the_pages_name_them(place, language):
    known = {key: names[place] for key, names in CATEGORY_NAMES.items()}
    assert known == Localizer(language, UTC).labels("category")


def test_an_advertisement_is_edited_and_ended(arena):
    arena.set(currency="THB", view_cents=50)
    site, person, start = arena.site, arena.person("boss", "admin"), arena.now() // 60 * 60
    details = {"url": "https://example.com/", "starts_at": start, "ends_at": start + DAY, "languages": ["en"]}
    made = advertising.create(site, person, title="Tea", budget_cents=1000, **details)
    duel = arena.completed(*arena.people("ann", "bob"))
    advertising.show(site, arena.person("cat"), duel.id)
    admin = reader(arena, person)
    assert "Running" in admin.open(f"/advertisements?edit={made.id}").text
    assert "less than what has been spent" in admin.send("edit", status=422, budget_cents="0.49").text
    assert "Spent 0.50 THB of 20.00 THB" in admin.send("edit", title="Coffee", budget_cents="20").text
    [edited] = advertising.listed(site, person)
    assert dict(edited).items() >= (details | {"title": "Coffee", "views": 1}).items()
    assert "Paused" in admin.send("pause").text
    admin.send("pause")
    assert "Ended" in admin.send("end").text
    assert advertising.show(site, arena.person("dan"), duel.id) is None
