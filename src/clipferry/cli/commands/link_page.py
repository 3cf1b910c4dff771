"""`products page` and `products site`."""

from clipferry.cli import shapes
from clipferry.cli.console import Console, Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.channel import channel_problem, find_channel
from clipferry.domain.problems import Refusal
from clipferry.features.link_page.commands import (
    DescribeLinkPage,
    ExportLinkPage,
    LinkPageExported,
    SaveLinkPageFolder,
)
from clipferry.features.link_page.model import PageStatus
from clipferry.features.link_page.service import LinkPageService
from clipferry.features.link_page.text import status_text


def export_file(call: Invocation) -> Exit:
    return _report(call.console, call.do(ExportLinkPage(file=call.arguments.file.absolute())))


def save_folder(call: Invocation) -> Exit:
    arguments, channel_id = call.arguments, _channel_id(call)
    if arguments.title is not None or arguments.address is not None:
        call.do(DescribeLinkPage(channel_id=channel_id, title=arguments.title, address=arguments.address))
    status = call.app.service(LinkPageService).status(channel_id)
    if arguments.check:
        return _report_status(call.console, status)
    if count := status.of_other_channels:
        _ = call.console.words
        call.console.say(_("Products that are only on other channels' pages: {count}", count=count))
    folder = (arguments.folder or status.folder).absolute()
    return _report(call.console, call.do(SaveLinkPageFolder(channel_id=channel_id, folder=folder)))


def _channel_id(call: Invocation) -> str:
    channels = call.app.queries.channels()
    if not channels and not call.arguments.channel:
        return ""
    wanted = call.arguments.channel or call.app.settings.defaults.channel
    if channel := find_channel(channels, wanted):
        return channel.id
    raise Refusal(channel_problem(channels, wanted))


def _report(console: Console, result: LinkPageExported) -> Exit:
    _ = console.words
    console.say(_("The page of links is saved as {file}.", file=result.file))
    console.say(
        _("Products on it: {count}. Viewers see it once you have put it online.", count=len(result.links))
    )
    console.problems(result.problems)
    if result.left_out:
        console.say(_("Products left out, with no link or a fault: {count}", count=len(result.left_out)))
    problems = [shapes.problem(problem, _) for problem in result.problems]
    console.answer(result.model_dump(mode="json") | {"problems": problems})
    return Exit.DONE


def _report_status(console: Console, status: PageStatus) -> Exit:
    is_current = status.saved_at is not None and not status.is_outdated
    console.say(" ".join(status_text(status, console.words)))
    console.problems(status.warnings)
    console.answer(
        {
            "folder": str(status.folder),
            "title": status.title,
            "address": status.profile.address,
            "is_up_to_date": is_current,
            "changes": status.changes._asdict(),
            "problems": [shapes.problem(problem, console.words) for problem in status.warnings],
        }
    )
    return Exit.DONE if is_current else Exit.NEEDS_ATTENTION
