import io
import re
import socket
import ssl
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import datetime
from zoneinfo import ZoneInfo

import httpx2
import pytest
import uvicorn
from PIL import Image

from clipduel.rules.settings import DAY, HOUR
from clipduel.services import advertising, comments, live, offers, ratings, reports, search
from clipduel.store import tables
from clipduel.web.auth import SESSION_COOKIE
from tests.duel.reader import Reader

TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # Spares each client the loading of certificates.
MARKUP = '"><xss>{{7*7}}{name}</textarea>'


@pytest.fixture
def reader(arena):
    """Makes visitors of a real server that runs on the arena's clock."""
    server = uvicorn.Server(uvicorn.Config(arena.app, log_config=None, lifespan="off", ws="none"))
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        ThreadPoolExecutor(1) as thread,
        ExitStack() as stack,
    ):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.submit(server.run, [listener])
        stack.callback(setattr, server, "should_exit", True)

        def visitor(person=None, language="en"):
            cookies = {SESSION_COOKIE: arena.token(person)} if person else None
            client = httpx2.Client(base_url=address, cookies=cookies, trust_env=False, verify=TLS, timeout=60)
            return Reader(stack.enter_context(client), language)

        yield visitor


def signed_up(reader, name):
    visitor = reader()
    visitor.open("/sign-up")
    visitor.send(
        "sign_up", email=f"{name}@example.com", username=name, password="a long password", country="TH"
    )
    return visitor


def typed_time(time, zone="UTC"):
    return datetime.fromtimestamp(time, ZoneInfo(zone)).strftime("%Y-%m-%dT%H:%M")


@pytest.mark.parametrize(("language", "direction"), [("ar", "rtl"), ("en", "ltr"), ("th", "ltr")])
def test_every_page_is_in_the_language_and_users_text_stays_text(arena, reader, language, direction):
    site, texts = arena.site, dict.fromkeys(("title", "description", "rules", "subcategory"), MARKUP)
    ann, bob, eve = (
        arena.person(name, "admin", display_name=MARKUP, language=language) for name in ("ann", "bob", "eve")
    )
    advertising.create(
        site,
        ann,
        title=MARKUP,
        text=MARKUP,
        url="https://example.com/",
        budget_cents=500,
        starts_at=arena.now(),
        ends_at=arena.now() + 9 * DAY,
    )
    over = arena.completed(ann, bob, **texts)
    advertising.show(site, eve, over.id)
    ratings.rate(site, eve, over.id, "creator", 4, MARKUP)
    comments.add(site, ann, over.id, MARKUP, comments.add(site, eve, over.id, MARKUP).id)
    reports.submit(site, eve, "duel", over.id, MARKUP)
    reports.submit(site, eve, "person", bob.id, MARKUP)
    arena.wait(DAY + 1)
    agreed = arena.accepted(ann, bob, **texts, scheduled_at=arena.now() + DAY)
    on_air, waiting = arena.live(bob, eve, **texts), arena.pending(ann, **texts)
    offers.ask(site, arena.person("joe", display_name=MARKUP), waiting.id, MARKUP)
    search.find(site, ann, MARKUP)
    public = ["/", "/duels", "/search?query=xss", "/leaderboard", "/people/bob", "/sign-in", "/sign-up"]
    public += ["/forgot-password"]
    public += [f"/duels/{duel.id}" for duel in (over, on_air, waiting, agreed)]
    private = ["/create", "/offers", "/notifications", "/earnings", "/settings", f"/duels/{agreed.id}/studio"]
    private += [f"/moderation?tab={tab}" for tab in ("held", "taken_down", "suspended", "closed")]
    private += ["/advertisements?edit=1", "/create?invite=<xss>"]
    private += ["/moderation", "/advertisements", "/earnings/platform"]

    guest, member = reader(language=language), reader(ann)
    pages = [*map(guest.open, public), *map(member.open, public + private)]
    for page in pages:
        assert (page.status, page.tags[0][1]) == (200, {"lang": language, "dir": direction}), page.path
        assert ("Leaderboard" in page.text) == (language == "en"), page.path
        assert "&lt;svg" not in page.html, page.path
        for tag, attributes in page.tags:
            assert tag not in ("xss", "style"), page.path
            assert not [name for name in attributes if name == "style" or name.startswith("on")], page.path
            assert tag != "script" or attributes["src"].startswith("/static/"), page.path
    assert MARKUP in member.open("/notifications").text
    for file in {file for page in pages for file in re.findall(r'"(/static/[\w.-]+)', page.html)}:
        assert guest.client.get(file).status_code == 200, file
    assert {guest.open(path).path for path in private} == {"/sign-in"}


def test_a_whole_duel_through_forms(arena, reader):
    admin = reader(arena.person("root", "admin"))
    admin.open("/advertisements")
    dates = {"starts_at": typed_time(arena.now() - HOUR), "ends_at": typed_time(arena.now() + DAY)}
    admin.send(
        "advertise",
        title="Tea",
        url="https://example.com/tea",
        budget_cents="12.50",
        countries=["TH", "EG"],
        **dates,
    )
    ann, bob, eve = (signed_up(reader, name) for name in ("ann", "bob", "eve"))
    ann.open("/create")
    path = ann.send("create", title="Rival kettles").path
    duel_id = int(path.rpartition("/")[2])
    assert f'data-until="{arena.now() + HOUR}' in ann.page.html
    ann.send("set_live_stream", stream_id="abcdefghijk")
    ann.send("invite", username="@eve")
    assert "Invites you to: Rival kettles" in eve.open("/offers").text
    assert "Declined" in eve.send("decline").text
    bob.open(path)
    assert "Sent." in bob.send("ask", message="Mine boils faster").text
    assert "Sent." not in bob.open(path).text
    assert "bob asks to join “Rival kettles”." in ann.open("/notifications").text
    assert "Mine boils faster" in ann.send("read").text
    assert ann.send("accept").path == path
    for side in (ann, bob):
        side.open(path)
        assert "Open the studio" in side.send("agree").text
    assert eve.open(f"{path}/studio").status == 403
    bob.client.post(f"/api{path}/heartbeat", headers={"X-CSRF-Token": bob.page.forms[0].values["csrf"]})
    assert ann.client.post(
        f"/api{path}/start", headers={"X-CSRF-Token": ann.page.forms[0].values["csrf"]}
    ).is_success

    eve.client.get(path, headers={"X-Regions": "1"})
    assert arena.rows(tables.impressions) == []
    eve.open(path)
    assert "You gave 3 stars." in eve.send("rate", "creator", stars=3, remark="Fine kettle").text
    assert "You gave 1 star." in eve.send("rate", "opponent", stars=1).text
    assert "Like 1" in eve.send("react", "like").text
    assert "Like 0 Dislike 1" in eve.send("react", "dislike").text
    assert "Show in my feed again" in eve.send("hide").text
    eve.send("comment", text="Go, Anne")
    assert "(edited) Go, Ann Like" in eve.send("edit_comment", text="Go, Ann").text
    assert 'content="0;url=https://example.com/tea"' in eve.send("click").html
    ann.open(path)
    assert "Go, Ann Like 1" in ann.send("like_comment").text
    assert 'class="replies"' in ann.send("comment", arena.rows(tables.comments)[0].id, text="Thanks").html

    live.end(arena.site, arena.fresh(arena.rows(tables.duels)[0]).creator, duel_id)
    arena.wait(DAY + 1)
    assert "Winner Elo +16" in eve.open(path).text
    assert ann.open(f"{path}/studio").path == path
    assert "1 Aann 1516" in eve.open("/leaderboard").text
    totals = [ann.open("/earnings"), bob.open("/earnings"), admin.open("/earnings/platform")]
    assert [re.search(r"Total ?([\d.]+) USD", page.text)[1] for page in totals] == ["0.07", "0.02", "0.02"]
    assert "You earned 0.07 USD from “Rival kettles”." in ann.open("/notifications").text
    assert "Mark all as read" not in ann.send("read_all").text
    assert "Spent 0.11 USD of 12.50 USD" in admin.open("/advertisements").text
    assert "TeaEnded" in admin.page.text


def test_a_refused_form_names_the_cause_and_keeps_what_was_typed(arena, reader):
    ann = reader(arena.person("ann", language="th"))
    ann.client.cookies.set("clipduel_zone", "Asia/Bangkok")
    ann.open("/create")
    typed = {"title": MARKUP, "rules": "ก" * 2001, "category": "music", "country": "EG"}
    page = ann.send("create", status=422, **typed)
    assert "กติกา ยาวได้ไม่เกิน 2,000 ตัวอักษร" in page.text
    assert typed.items() <= page.form("create").values.items()
    assert [given["name"] for _, given in page.tags if "aria-invalid" in given] == ["rules"]
    assert "เวลานัด ไม่ถูกต้อง" in ann.send("create", status=422, rules="", scheduled_at="soon").text
    assert arena.rows(tables.duels) == []
    tomorrow = arena.now() // 60 * 60 + DAY
    ann.send("create", scheduled_at=typed_time(tomorrow, "Asia/Bangkok"))
    assert arena.rows(tables.duels)[0].scheduled_at == tomorrow
    assert "ยกเลิกแล้ว" in ann.send("cancel").text

    guest = reader(language="ar")
    guest.open("/settings")
    page = guest.send("sign_in", status=401, name="ann", password="not her password")
    assert "الاسم أو كلمة المرور غير صحيحة." in page.text
    assert (page.form("sign_in").values["name"], "not her password" in page.html) == ("ann", False)
    assert guest.send("sign_in", password=arena.PASSWORD).path == "/settings"


def test_bad_addresses_and_forged_forms_get_a_page_and_change_nothing(arena, reader):
    ann = reader(arena.person("ann"))
    statuses = {"/nowhere": 404, "/duels/x": 404, "/duels/99": 404, "/people/%00": 404, "/moderation": 403}
    statuses |= {"/?page=x": 422, "/?page=0": 422, "/duels?state=x": 422, "/search?query=" + "x" * 999: 422}
    for address, status in statuses.items():
        page = ann.open(address)
        assert (page.status, 'id="refusal"' in page.html) == (status, True), address
    strangers_token = reader().open("/").form("/language").values["csrf"]
    for forged in ({"csrf": ""}, {"csrf": strangers_token}):
        ann.open("/create")
        assert "This form has expired." in ann.send("create", status=403, title="Forged", **forged).text
    ann.open("/create")
    ann.send("create", status=422, title="Forged", do="unknown")
    assert arena.rows(tables.duels) == []


@pytest.mark.parametrize(
    "away", ["//example.com", "/\\example.com", "https://example.com", "/\t/example.com"]
)
def test_no_form_leads_off_the_site(arena, away):
    answer = arena.client().post("/language", data={"language": "th", "next": away}, follow_redirects=False)
    assert answer.headers["location"] == "/"


def test_ones_own_account(arena, reader):
    ann, elsewhere = signed_up(reader, "ann"), reader()
    elsewhere.client.headers["User-Agent"] = "Borrowed phone"
    elsewhere.open("/sign-in")
    elsewhere.send("sign_in", name="ann@example.com", password=arena.PASSWORD)
    assert "Borrowed phone" in ann.open("/settings").text
    assert (
        "I gave it back"
        in ann.send("revoke", arena.rows(tables.sessions)[1].id, reason="I gave it back").text
    )
    assert elsewhere.open("/settings").path == "/sign-in"

    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "teal").save(picture, "PNG")
    assert "Choose a PNG" in ann.send("update", status=422, files={"avatar": ("a.png", b"words")}).text
    assert "Saved." in ann.send("update", display_name="Ann").text
    assert "/avatar?v=1" in ann.send("update", files={"avatar": ("a.png", picture.getvalue())}).html
    assert "Saved." in ann.send("change_password", old=arena.PASSWORD, new="another password").text
    assert "ตั้งค่า" in ann.send("/language", language="th").text
    assert "تم الحفظ." in ann.send("update", bio="Kettles", language="ar").text
    assert ann.client.get("/refusals.json").json()["sentences"]["rating_closed"] == "أُغلق التقييم."
    assert "Kettles" in ann.open("/people/ann").text
    ann.send("/sign-out")
    assert ann.open("/settings").path == "/sign-in"


def test_following_blocking_searching_and_moderating(arena, reader):
    ann, bob = arena.people("ann", "bob")
    duel = arena.completed(ann, bob)
    comments.add(arena.site, bob, duel.id, "Rude words")
    eve, admin = reader(arena.person("eve")), reader(arena.person("root", "admin"))
    arena.set(page_size=1)
    assert "Rival kettles" in eve.open("/search?query=kettles").text
    assert "/search?query=kettles&amp;page=2" in eve.page.html
    assert "kettles 1" in eve.open("/search").text
    assert "kettles" not in eve.send("forget").text
    arena.set(page_size=20)

    eve.open(f"/duels/{duel.id}")
    eve.send("report_comment", reason="Rude")
    eve.send("report_duel", reason="Staged")
    eve.open("/people/bob")
    eve.send("report_person", reason="Spam")
    assert "1 follower " in eve.send("follow").text
    eve.send("block")
    assert "People you have blocked" in eve.open("/settings").text
    assert "People you have blocked" not in eve.send("unblock").text

    admin.open("/moderation")
    admin.send("remove_comment")
    admin.send("take_down")
    assert "No reports are waiting." in admin.send("close").text
    assert eve.open(f"/duels/{duel.id}").status == 404
    assert "Taken down" in admin.open(f"/duels/{duel.id}").text
    admin.send("take_down")
    assert "Rude words" not in eve.open(f"/duels/{duel.id}").text
    eve.send("comment", text="Second thoughts")
    assert "Second thoughts" not in eve.send("remove_comment").text
    admin.open("/people/bob")
    assert 'aria-label="Verified"' in admin.send("verify").html
    assert "Suspended" in admin.send("suspend").text
    assert admin.send("set_role", role="moderator").form("set_role").values["role"] == "moderator"
