"""What someone needs who has read no manual."""

from contextlib import closing

import httpx2

from clipduel.services import samples
from clipduel.services.site import open_site
from tests.duel.arena import Arena
from tests.duel.reader import Reader
from tests.duel.test_broadcast import ended, publish


def test_the_description_of_the_api_is_enough_to_use_it(arena):
    client = arena.client(arena.person("ann"))
    described = client.get("/openapi.json").json()
    schemas, paths = described["components"]["schemas"], described["paths"]
    assert "Authorization: Bearer" in described["info"]["description"]
    assert all("security" in route for methods in paths.values() for route in methods.values())
    assert "image/png" in paths["/api/me/avatar"]["put"]["requestBody"]["content"]
    assert schemas["Stars"]["properties"]["side"]["enum"] == ["creator", "opponent"]
    duel = {name: schemas["NewDuel"]["properties"][name]["enum"][-1] for name in ("category", "language")}
    assert client.post("/api/duels", json=duel | {"title": "Kettles"}).status_code == 201


def test_a_name_in_the_address_does_not_raise_the_limit_of_the_body(arena):
    for path in ("/people/chunks", "/people/avatar"):
        assert arena.client().post(path, content=b"x" * 70_000).status_code == 413


def test_only_the_demo_tells_how_to_sign_in(arena):
    visitor = Reader(arena.client())
    assert samples.PASSWORD not in visitor.open("/sign-in").text
    arena.site.is_demo = True
    assert f"{samples.FIRST_NAME} with the password {samples.PASSWORD}" in visitor.open("/sign-in").text


def test_only_the_demo_publishes_within_a_minute(arena):
    for is_demo, hold in ((False, 3600), (True, 30)):
        with closing(open_site({"CLIPDUEL_HOME": str(arena.site.home)}, is_demo=is_demo)) as site:
            assert site.settings.publish_hold_seconds == hold


def test_a_practice_address_answers_after_a_restart(arena):
    duel = ended(arena)
    publish(arena, duel)
    arena.site.resources.close()
    again = Arena(arena.site.home)
    with closing(again.site):
        again.set(practice_channel=True)
        again.wait(0)
        assert duel.title in httpx2.get(again.fresh(duel).youtube_url, trust_env=False).text
