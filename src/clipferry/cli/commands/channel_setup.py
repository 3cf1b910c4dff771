"""`account advanced-features`, `account pages` and `account published`."""

from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.features.accounts.commands import ConfirmAdvancedFeatures, MarkAppPublished, WriteAppSite


def confirm_advanced_features(call: Invocation) -> Exit:
    _ = call.console.words
    call.do(ConfirmAdvancedFeatures(channel_id=call.arguments.id))
    call.console.say(_("Noted. The check-up will not ask again."))
    call.console.answer({"channel_id": call.arguments.id})
    return Exit.DONE


def write_pages(call: Invocation) -> Exit:
    _, given = call.console.words, call.arguments
    folder = call.do(WriteAppSite(folder=given.folder, app_name=given.name, email=given.email)).folder
    call.console.say(_("index.html and privacy.html are in {folder}", folder=folder))
    call.console.answer({"folder": str(folder)})
    return Exit.DONE


def mark_published(call: Invocation) -> Exit:
    _ = call.console.words
    call.do(MarkAppPublished())
    call.console.say(_("Noted. Now sign in again with “clipferry account login”."))
    call.console.answer({"published": True})
    return Exit.DONE
