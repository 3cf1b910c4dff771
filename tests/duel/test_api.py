import json
import re

from clipduel.services import advertising, comments, offers, reports
from clipduel.store import tables

BAD_VALUES = ("a\x00", "a\ud800", "x" * 3000, 10**400, float("nan"), [[]])
BAD_PARTS = ("9" * 30, "a%00")


def everything(arena):
    return {
        name: arena.rows(table) for name, table in tables.metadata.tables.items() if name != "rate_limits"
    }


def test_a_token_works_without_cookies_until_sign_out(arena):
    client, secret = arena.client(), {"password": arena.PASSWORD}
    del client.headers["X-CSRF-Token"]
    made = client.post("/api/people", json={"email": "ann@example.com", "username": "ann"} | secret)
    assert not {"email", "password_hash"} & set(made.json())
    token = client.post("/api/sessions", json={"name": "ann"} | secret).json()["token"]
    client.headers["Authorization"] = f"Bearer {token}"
    change = {"display_name": "آن", "bio": "Hi", "country": "eg", "language": "ar"}
    assert client.patch("/api/me", json=change).json().items() >= (change | {"country": "EG"}).items()
    assert client.delete("/api/sessions/current").status_code == 204
    assert client.get("/api/me").json()["code"] == "sign_in"


def test_a_cookie_needs_its_own_csrf_token(arena):
    ann = arena.person("ann")
    client, duel = arena.client(ann), {"title": "Kettles", "category": "products"}
    for wrong in ("", "wrong", b"\xe9", arena.client(ann).headers["X-CSRF-Token"]):
        assert client.post("/api/duels", json=duel, headers={"X-CSRF-Token": wrong}).json()["code"] == "csrf"
    assert arena.rows(tables.duels) == []
    assert client.post("/api/duels", json=duel).status_code == 201


def test_bodies_are_limited_and_must_be_json(arena):
    client, headers = arena.client(arena.person("ann")), {"Content-Type": "application/json"}
    for body in (b"x" * 70_000, iter([b"x" * 40_000] * 2)):
        assert client.post("/api/duels", content=body).json()["values"] == {"limit": 65536}
    for body in (b"{", b"\xff\xff\xff", b"[" * 9000, b"[]", b'{"\\ud800": 1}', b"9" * 9000):
        assert client.post("/api/duels", content=body, headers=headers).status_code == 422
    assert client.put("/api/feed").json()["code"] == "bad_method"


def test_every_route_refuses_bad_input_by_name_and_changes_nothing(any_arena):
    arena, site = any_arena, any_arena.site
    me, (ann, bob) = arena.person("boss", "admin"), arena.people("ann", "bob")
    duel, own = arena.live(ann, bob), arena.pending(me)
    dates = {"starts_at": arena.now(), "ends_at": arena.now() + 9, "url": "https://example.com/"}
    advertising.create(site, me, title="Tea", budget_cents=5, **dates)
    comments.add(site, me, duel.id, "Hi")
    reports.submit(site, me, "duel", duel.id, "Dull")
    offers.invite(site, me, own.id, "bob")
    good = dates | dict.fromkeys(
        ("title", "text", "reason", "name", "username", "query", "code", "token"), "ann"
    )
    good |= dict.fromkeys(("password", "old", "new"), arena.PASSWORD) | {
        "email": "new@example.com",
        "on": True,
    }
    good |= dict.fromkeys(("value", "stars", "target_id", "budget_cents"), 1) | {
        "role": "user",
        "kind": "duel",
    }
    good |= {"category": "other", "side": "creator", "stream_id": ""}
    with arena.client(me) as client:
        described, before = client.get("/openapi.json").json(), everything(arena)
        routes = [(path, *route) for path, both in described["paths"].items() for route in both.items()]
        for path, method, route in (route for route in routes if route[0].startswith("/api/")):
            for bad in BAD_PARTS if "{" in path else ():
                body = {name: good[name] for name in schema_of(described, route).get("required", ())}
                assert client.request(method, re.sub("{.*?}", bad, path), json=body).is_client_error, path
            duel_id = own.id if path.endswith("invitations") else duel.id
            path = re.sub("{.*?}", "1", path.replace("{username}", "ann").replace("{duel_id}", str(duel_id)))
            for name in (one["name"] for one in route.get("parameters", ()) if one["in"] == "query"):
                for bad in ("a\x00", "9" * 600):
                    assert client.request(method, path, params={"query": "a", name: bad}).is_client_error, (
                        path
                    )
            schema = schema_of(described, route)
            for name in schema.get("properties", ()):
                for bad in BAD_VALUES:
                    body = json.dumps({one: good[one] for one in schema.get("required", ())} | {name: bad})
                    answer = client.request(
                        method, path, content=body, headers={"Content-Type": "application/json"}
                    )
                    assert answer.is_client_error, (path, name, bad)
                    assert answer.json()["values"].get("field") == name or answer.status_code == 404, (
                        path,
                        name,
                    )
    assert everything(arena) == before


def schema_of(described, route):
    name = re.search(r"schemas/(\w+)", json.dumps(route.get("requestBody")))
    return described["components"]["schemas"][name[1]] if name else {}
