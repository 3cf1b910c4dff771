"""`account …`."""

import threading
import webbrowser

from clipferry.bundle import bundled
from clipferry.bus.envelope import Message
from clipferry.bus.events import SignInUrl
from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.problems import Refusal, plans
from clipferry.features.accounts.commands import SetUpClient, SignIn, SignOut
from clipferry.features.settings.commands import SetSettings
from clipferry.i18n.terminal_text import message


def setup(call: Invocation) -> None:
    _ = call.console.words
    call.do(SetUpClient(client_file=call.arguments.file))
    call.console.say(_("Saved. Now connect a channel with “clipferry account login”."))
    if call.app.key_place() == "file":
        call.console.hint(
            _("With no keyring and no CLIPFERRY_PASSPHRASE, the key is in a file that only you can read.")
        )
    _answer(call)


def login(call: Invocation) -> None:
    console, _ = call.console, call.console.words

    def show(news: Message) -> None:
        assert isinstance(news.payload, SignInUrl)
        url = news.payload.url
        _tell_terms(call)
        console.hint(_("Open this address in a browser on this computer, and choose the channel:"))
        console.say(url)
        if not call.arguments.no_browser:
            # A text browser keeps the caller waiting until it is closed.
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    call.app.bus.subscribe(SignInUrl.TYPE, show)
    channel = call.do(SignIn())
    console.say(_("Connected: {title} ({id})", title=channel.title, id=channel.channel_id))
    _answer(call)


def list_accounts(call: Invocation) -> None:
    console, _ = call.console, call.console.words
    call.app.prepare_practice()
    channels = call.app.queries.channels()
    for channel in channels:
        mark = "*" if channel.id == call.settings.defaults.channel else " "
        state = "" if channel.signed_in else _("(signed out)")
        console.show(f"{mark} {channel.id}  {channel.title}  {state}".rstrip())
    if not channels:
        console.show(message(plans.NO_CHANNEL(), _))
    _answer(call)


def switch(call: Invocation) -> None:
    _, wanted = call.console.words, call.arguments.id
    channel = next((channel for channel in call.app.queries.channels() if channel.id == wanted), None)
    if channel is None:
        raise Refusal(plans.UNKNOWN_CHANNEL(channel=wanted))
    call.do(SetSettings(values={"defaults.channel": wanted}))
    call.console.say(
        _("New clips go to {title}, unless their folder names another channel.", title=channel.title)
    )
    _answer(call)


def logout(call: Invocation) -> Exit:
    _ = call.console.words
    problem = call.do(SignOut(channel_id=call.arguments.id)).problem
    _answer(call)
    if problem:
        call.console.refuse(problem)
        return Exit.NEEDS_ATTENTION
    call.console.say(_("Disconnected, and the access is revoked."))
    return Exit.DONE


def _tell_terms(call: Invocation) -> None:
    """YouTube's API terms want both said before a channel is connected."""
    console, _ = call.console, call.console.words
    notice = _(
        "By uploading you certify that your clips follow YouTube's Terms of Service "
        "(https://www.youtube.com/t/terms) and Community Guidelines. "
        "Be sure not to violate others' copyright or privacy."
    )
    console.hint(notice)
    policy = bundled("docs/manual") / _.language / "privacy.md"
    console.hint(_("By signing in you agree to the privacy policy, under Help and in {file}", file=policy))


def _answer(call: Invocation) -> None:
    channels = call.app.queries.channels()
    listed = [
        {"channel_id": channel.id, "title": channel.title, "signed_in": channel.signed_in}
        for channel in channels
    ]
    call.console.answer({"accounts": listed})
