"""Reports and suspensions."""

import io

from PIL import Image

from clipduel.services import comments, moderation, offers, people, reports
from clipduel.services.identity import account_deletion, accounts, avatars
from tests.duel.arena import refused
from tests.duel.reader import Reader


def test_a_second_reason_is_kept_and_a_repeat_is_not(arena):
    ann, bob = arena.people("ann", "bob")
    for reason in ("Spam", "Spam", "Threats"):
        reports.submit(arena.site, ann, "person", bob.id, reason)
    listed = reports.listed(arena.site, arena.person("mod", "moderator"))
    assert [one.reason for one in listed] == ["Spam", "Threats"]


def test_only_other_staff_see_and_close_a_report(any_arena):
    arena, site = any_arena, any_arena.site
    accused, other = arena.person("accused", "admin"), arena.person("other", "moderator")
    ann, bob = arena.people("ann", "bob")
    duel, unopposed = arena.completed(bob, accused), arena.pending(bob)
    comment = comments.add(site, accused, duel.id, "Rude")
    for kind, target in (("person", accused), ("comment", comment), ("duel", duel), ("duel", unopposed)):
        reports.submit(site, ann, kind, target.id, "Abuse")
    *about_her, unrelated = reports.listed(site, other)
    assert reports.listed(site, accused) == [unrelated]
    for report in about_her:
        with refused("not_found"):
            reports.close(site, accused, report.id)
        reports.close(site, other, report.id)
    assert reports.listed(site, accused, is_closed=True) == []
    assert Reader(arena.client(other)).open("/moderation?tab=closed").text.count("Closed by other") == 3


def test_a_report_outlives_its_comment_and_names_the_author(arena):
    ann, bob = arena.people("ann", "bob")
    comment = comments.add(arena.site, bob, arena.pending(ann).id, "Rude words")
    reports.submit(arena.site, ann, "comment", comment.id, "Abuse")
    comments.remove(arena.site, bob, comment.id)
    staff = Reader(arena.client(arena.person("mod", "moderator")))
    assert "Rude words" in staff.open("/moderation").text
    assert "Suspended. Their name" in staff.send("set_suspended", "bob").text


def test_a_suspended_profile_is_hidden_from_all_but_staff(arena):
    site, moderator, ann = arena.site, arena.person("mod", "moderator"), arena.person("ann")
    bob = accounts.update(site, arena.person("bob"), display_name="Slur name", bio="Slur bio")
    Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "PNG")
    avatars.save(site, bob, picture.getvalue())
    duel = arena.completed(ann, bob)
    comments.add(site, bob, duel.id, "Hello")
    moderation.suspend(site, moderator, "bob")

    guest, staff = arena.client(), Reader(arena.client(moderator))
    for path in ("/people/bob", "/duels", f"/duels/{duel.id}", "/search?query=bob", "/leaderboard"):
        for text in (guest.get(path).text, guest.get(f"/api{path}").text):
            assert not [shown for shown in ("Slur", "/avatar") if shown in text], path
    avatar = "/api/people/bob/avatar"
    assert [client.get(avatar).status_code for client in (guest, staff.client)] == [404, 200]
    for path in ("/people/bob", "/search?query=slur", "/moderation?tab=suspended"):
        assert "Slur name" in staff.open(path).text, path
    staff.send("set_suspended", "bob")
    assert "Slur bio" in guest.get("/people/bob").text


def test_notifications_hide_the_name_of_someone_suspended_or_gone(arena):
    site, moderator, ann = arena.site, arena.person("mod", "moderator"), arena.person("ann")
    bob, duel = arena.person("bob", display_name="Slur name"), arena.pending(ann)
    people.follow(site, bob, "ann")
    offers.ask(site, bob, duel.id)
    comments.add(site, bob, duel.id, "Hello")
    reader = Reader(arena.client(ann))

    def check_named(name):
        assert reader.open("/notifications").text.count(name) == 3
        assert ("Slur" in reader.client.get("/api/notifications").text) == (name == "Slur name")

    moderation.suspend(site, moderator, "bob")
    check_named("Suspended member")
    moderation.suspend(site, moderator, "bob", on=False)
    check_named("Slur name")
    account_deletion.delete_account(site, bob, arena.PASSWORD)
    check_named("Former member")
