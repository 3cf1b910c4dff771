"""Getting back into an account, and changing or deleting it."""

import email
import email.policy
import re
import socket
import ssl
from contextlib import closing
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from clipduel.cli import run
from clipduel.rules.settings import DAY, HOUR, SettingsError, load_settings
from clipduel.services import comments, moderation
from clipduel.services.identity import account_deletion, accounts, recovery, sessions
from clipduel.store import tables
from tests.duel.arena import refused
from tests.duel.reader import Reader

NEW = "a brand new password"
SITE = "https://duels.example"


class MailServer:
    """A real SMTP server on loopback, which wants a password."""

    def __init__(self, **tls):
        self.messages, self.answer = [], "250 OK"
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        options = {"authenticator": self.authenticate, "auth_require_tls": False, "ready_timeout": 30}
        self._controller = Controller(
            self, "127.0.0.1", self.port, server_hostname="localhost", **options, **tls
        )
        self._controller.start()

    def authenticate(self, server, session, envelope, mechanism, given):
        return AuthResult(success=given == (b"clipduel", b"smtp secret"), handled=False)

    async def handle_DATA(self, server, session, envelope):
        if session.authenticated and self.answer == "250 OK":
            self.messages.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return self.answer

    def paths(self):
        return [re.search(f"(?m)^{SITE}(\\S+)", one.get_content())[1] for one in self.messages]

    def close(self):
        self._controller.stop()


def use(arena, server, security):
    arena.set(smtp_host="127.0.0.1", smtp_port=server.port, smtp_security=security, public_url=SITE)
    arena.set(smtp_username="clipduel", smtp_password="smtp secret", smtp_sender="site@duels.example")
    arena.site.settings = load_settings(arena.site.home / "settings.toml", arena.environment)


@pytest.fixture
def smtp(arena):
    with closing(MailServer()) as server:
        use(arena, server, "none")
        yield server


def self_signed(file):
    """Writes a key and a certificate for 127.0.0.1, and gives a server's TLS context."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=mail"), timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    builder = builder.add_extension(
        x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
    )
    file.write_bytes(
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
        + builder.sign(key, SHA256()).public_bytes(Encoding.PEM)
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(file)
    return context


def guest(arena):
    return Reader(arena.client())


def codes_on(page):
    return list(dict.fromkeys(re.findall(recovery.CODE_PATTERN, page.text)))


def test_reset_by_email(arena, smtp):
    old_session, visitor = arena.token(arena.person("ann", language="th")), guest(arena)
    visitor.open("/forgot-password")
    answers = {visitor.send("request_email", name=name).text for name in ("nobody", "Ann@example.com", "ann")}
    assert len(answers) == 1
    arena.wait(0)
    assert [(one["To"], one["Subject"]) for one in smtp.messages] == [
        ("ann@example.com", "ตั้งรหัสผ่าน Clipduel ใหม่")
    ] * 2
    first, second = smtp.paths()
    assert first.partition("=")[2] not in str(arena.rows(tables.password_resets))

    assert "@ann" in guest(arena).open(first).text
    visitor.open(first)
    visitor.send("reset_with_link", status=422, new="short")
    assert visitor.send("reset_with_link", new=NEW).path == "/"
    assert visitor.open("/settings").path == "/settings"
    assert sessions.authenticate(arena.site, old_session) is None
    assert sessions.sign_in(arena.site, "ann", NEW)
    assert [guest(arena).open(path).status for path in (first, second)] == [410, 410]


def test_emails_are_limited_retried_and_expire(arena, smtp):
    arena.person("ann")
    smtp.answer = "451 Try later"
    for _ in range(5):
        recovery.request_email(arena.site, "ann")
    arena.wait(0)
    smtp.answer = "250 OK"
    arena.wait(HOUR - 1)
    assert [guest(arena).open(path).status for path in smtp.paths()] == [200] * 3
    arena.wait(1)
    assert guest(arena).open(smtp.paths()[0]).status == 410


def test_no_email_is_sent_in_the_clear_unless_the_settings_say_so(arena, smtp):
    arena.person("ann")
    arena.set(smtp_security="starttls")
    recovery.request_email(arena.site, "ann")
    arena.wait(0)
    arena.wait(HOUR)
    assert (smtp.messages, [job.kind for job in arena.rows(tables.jobs)]) == ([], ["tidy"])


@pytest.mark.parametrize(("security", "option"), [("starttls", "tls_context"), ("tls", "ssl_context")])
def test_email_goes_over_tls_only_to_a_trusted_server(arena, tmp_path, monkeypatch, security, option):
    arena.person("ann")
    with closing(MailServer(**{option: self_signed(tmp_path / "mail.pem")})) as server:
        use(arena, server, security)
        recovery.request_email(arena.site, "ann")
        arena.wait(0)
        assert server.messages == []
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "mail.pem"))
        arena.wait(60)
        assert len(server.messages) == 1


def test_email_needs_its_settings(arena, tmp_path):
    assert "by e-mail" not in guest(arena).open("/forgot-password").text
    with refused("no_email"):
        recovery.request_email(arena.site, "ann")
    half = {"CLIPDUEL_SMTP_HOST": "127.0.0.1", "CLIPDUEL_SMTP_SENDER": "site@duels.example"}
    with pytest.raises(SettingsError, match=r"public_url.*smtp_host needs it"):
        load_settings(tmp_path / "settings.toml", half)


def test_recovery_codes_are_shown_once_and_work_once(any_arena):
    arena, ann = any_arena, guest(any_arena)
    ann.open("/sign-up")
    codes = codes_on(ann.send("sign_up", email="ann@example.com", username="ann", password=arena.PASSWORD))
    assert (len(codes), codes_on(ann.open("/"))) == (8, [])
    assert not [
        code for code in codes if code in str([arena.rows(one) for one in tables.metadata.sorted_tables])
    ]

    phone = guest(arena)
    phone.open("/forgot-password?next=/settings")
    page = phone.send("reset_with_code", name="ann", code=codes[0].upper().replace("-", " "), new=NEW)
    assert "Codes left: 7." in page.text
    assert ann.open("/settings").path == "/sign-in"
    arena.person("bob")
    for name, code in (("ann", codes[0]), ("bob", codes[1]), ("nobody", codes[1])):
        with refused("wrong_code"):
            recovery.reset_with_code(arena.site, name, code, NEW)
    phone.send("renew_codes", status=401, password=arena.PASSWORD)
    assert len(codes_on(phone.send("renew_codes", password=NEW))) == 8
    with refused("wrong_code"):
        recovery.reset_with_code(arena.site, "ann", codes[1], NEW)


def test_an_admins_link(any_arena):
    arena, site = any_arena, any_arena.site
    admin, moderator, ann = (
        arena.person("boss", "admin"),
        arena.person("mod", "moderator"),
        arena.person("ann"),
    )
    arena.person("peer", "admin")
    for asker, name in ((moderator, "ann"), (admin, "peer")):
        with refused("forbidden"):
            recovery.admin_link(site, asker, name)
    staff, owner = Reader(arena.client(admin)), guest(arena)
    staff.open("/people/ann")
    owner.open(re.search(r'value="(http://[^"]+)"', staff.send("make_reset_link").html)[1])
    assert "other sign-ins have ended" in owner.send("reset_with_link", new=NEW).text
    assert "An admin made a link" in owner.open("/notifications").text

    for code, spoil in (
        ("link_expired", lambda: arena.wait(DAY)),
        ("link_expired", lambda: accounts.change_email(site, ann, "new@example.com", NEW)),
        ("link_expired", lambda: accounts.change_password(site, ann, NEW, NEW)),
        ("suspended", lambda: moderation.suspend(site, admin, "ann")),
    ):
        token = recovery.admin_link(site, admin, "ann").path.partition("=")[2]
        spoil()
        with refused(code):
            recovery.reset_with_link(site, token, NEW)


def test_whoever_runs_the_server_can_let_an_admin_back_in(arena, capsys):
    arena.person("boss", "admin")
    assert [run(["reset-link", name]) for name in ("boss", "nobody")] == [0, 1]
    assert recovery.reset_with_link(arena.site, capsys.readouterr().out.strip().partition("=")[2], NEW)


def test_guesses_are_limited_but_lock_no_owner_out(arena):
    site, ann, browser = arena.site, arena.person("ann"), guest(arena)
    arena.set(password_tries_an_hour=2, account_password_tries_an_hour=4)
    browser.open("/sign-in")
    browser.send("sign_in", name="ann", password=arena.PASSWORD)
    browser.send("/sign-out")

    def use_up(name, address):
        for code in ("wrong_password", "wrong_password", "too_fast"):
            with refused(code):
                sessions.sign_in(site, name, "a guess", address, device="a guess")

    use_up("nobody", "elsewhere")
    use_up("ann", "elsewhere")
    assert sessions.sign_in(site, "ann", arena.PASSWORD, "home")
    # From her own address too, and from so many that all unknown browsers are refused.
    use_up("ann", "testclient")
    use_up("ann", "a third")
    with refused("too_fast"):
        sessions.sign_in(site, "ann", arena.PASSWORD, "a fourth")
    browser.open("/sign-in")
    assert browser.send("sign_in", name="ann", password=arena.PASSWORD).path == "/"
    assert recovery.reset_with_code(site, "ann", recovery.issue_codes(site, ann)[0], NEW, "a fourth")


def test_changing_the_email(arena):
    ann, _ = Reader(arena.client(arena.person("ann"))), arena.person("bob")
    ann.open("/settings")
    ann.send("change_email", status=401, email="new@example.com", password="a guess")
    ann.send("change_email", status=409, email="BOB@example.com", password=arena.PASSWORD)
    ann.send("change_email", email="new@example.com", password=arena.PASSWORD)
    assert sessions.sign_in(arena.site, "new@example.com", arena.PASSWORD)


def test_deleting_an_account(any_arena):
    arena, site = any_arena, any_arena.site
    admin, (leaver, bob) = arena.person("boss", "admin"), arena.people("leaver", "bob")
    with refused("last_admin"):
        account_deletion.delete_account(site, admin, arena.PASSWORD)
    coming, duel = arena.pending(leaver, scheduled_at=arena.now() + DAY), arena.live(bob, leaver)
    comments.add(site, leaver, duel.id, "My own words")
    recovery.issue_codes(site, leaver)
    browser = Reader(arena.client(leaver))
    browser.open("/settings")
    assert "in a live duel" in browser.send("delete_account", status=409, password=arena.PASSWORD).text
    arena.wait(600)
    browser.send("delete_account", status=401, password="a guess")
    assert "Your account is deleted." in browser.send("delete_account", password=arena.PASSWORD).text

    page = guest(arena).open(f"/duels/{duel.id}")
    assert ("Former member" in page.text, "My own words" in page.text) == (True, False)
    assert (arena.fresh(coming).state, arena.rows(tables.recovery_codes)) == ("cancelled", [])
    assert "leaver" not in str(arena.rows(tables.people))
    assert arena.person("leaver").id != leaver.id
