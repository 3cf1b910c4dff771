"""The `clipduel` command."""

import argparse
import os
import socket
import sys
from contextlib import closing, suppress

import uvicorn

from clipduel.rules.refusals import Refusal
from clipduel.rules.settings import SettingsError
from clipduel.server import create_app, create_runner
from clipduel.services import moderation, samples
from clipduel.services.identity import recovery
from clipduel.services.site import Site, open_site

_HOST, _PORT = "127.0.0.1", 8770


def run(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    try:
        with closing(open_site(os.environ, is_demo=options.command == "demo")) as site:
            if options.command in ("serve", "demo"):
                _serve(site, options.port)
            else:
                _change_account(site, options.command, options.username)
    except (SettingsError, Refusal) as error:
        print(f"clipduel: {error}", file=sys.stderr)
        return 1
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "clipduel",
        description="Live one-against-one contests whose recordings publish themselves.",
        epilog="Data and settings.toml are in CLIPDUEL_HOME. Set CLIPDUEL_DATABASE_URL to use PostgreSQL.",
    )
    commands = parser.add_subparsers(dest="command", required=True)
    for name, words in (("serve", "run the site"), ("demo", "run the site with sample people and duels")):
        command = commands.add_parser(name, help=words)
        command.add_argument(
            "--port", type=_port, default=_PORT, help="0 takes any free one (default: %(default)s)"
        )
    for name, words in (
        ("admin", "make an admin of someone who has signed up"),
        ("reset-link", "print a one-time link that sets someone's password"),
    ):
        commands.add_parser(name, help=words).add_argument("username")
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 2**16):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _change_account(site: Site, command: str, username: str) -> None:
    try:
        if command == "admin":
            print(f"{moderation.make_admin(site, username).username} is now an admin.")
        else:
            base = site.settings.public_url.rstrip("/") or f"http://{_HOST}:{_PORT}"
            print(base + recovery.operator_link(site, username).path)
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise
        raise SettingsError(f"Nobody is called {username!r} here. Sign up on the site first.") from refusal


def _serve(site: Site, port: int) -> None:
    try:
        listener = socket.create_server((_HOST, port), backlog=2048)
    except OSError as error:
        raise SettingsError(
            f"Port {port} cannot be used ({error.strerror}). Choose another with --port."
        ) from error
    with listener:
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if site.is_demo:
            names, password = samples.seed(site)
            print(f"Sign in as {', '.join(names)}. The password is {password}")
        config = uvicorn.Config(
            create_app(site), log_level="warning", server_header=False, timeout_graceful_shutdown=5
        )
        with create_runner(site).running(), suppress(KeyboardInterrupt):
            print(f"Clipduel is at http://{_HOST}:{listener.getsockname()[1]}/ (Ctrl+C stops it)", flush=True)
            uvicorn.Server(config).run([listener])
