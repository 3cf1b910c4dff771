"""`serve` and `serve token`."""

import socket
from importlib.util import find_spec
from ipaddress import ip_address

from clipferry.app.serve_token import ServeToken
from clipferry.cli.commands import running
from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.problems import Refusal
from clipferry.domain.problems.automation import CANNOT_LISTEN, EXTRA_MISSING, OPEN_TO_NETWORK

_EXTRA = ("fastapi", "fastapi_offline", "uvicorn")


def serve(call: Invocation) -> Exit:
    console, _ = call.console, call.console.words
    if not all(map(find_spec, _EXTRA)):
        raise Refusal(EXTRA_MISSING())
    from clipferry.web.server import serving

    token = ServeToken(call.home)
    # A locked vault is refused now, and not at the first request.
    token.current()
    listener = call.cleanup.enter_context(_listen(call.arguments.host, call.arguments.port))
    host, port = listener.getsockname()[:2]
    url = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    if not ip_address(host).is_loopback:
        console.refuse(OPEN_TO_NETWORK(address=url))
    call.app.prepare_practice()
    call.cleanup.enter_context(serving(call.app, token, listener))
    console.say(
        _("Listening on {url}. “clipferry serve token” prints the token, and /docs shows the API.", url=url)
    )
    console.answer({"url": url})
    return running.work(call)


def show_token(call: Invocation) -> None:
    kept = ServeToken(call.home)
    token = kept.renew() if call.arguments.new else kept.current()
    call.console.answer({"token": token})
    call.console.show(token)


def _listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        reason = error.strerror if isinstance(error, OSError) else None
        raise Refusal(CANNOT_LISTEN(address=f"{host}:{port}", reason=reason or str(error))) from error
