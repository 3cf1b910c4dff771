"""`clipferry log`. It opens no database, so it works when nothing else does."""

from clipferry.app.logging.search import search_log
from clipferry.app.logging.text import details_in_words, event_in_words, level_in_words
from clipferry.cli.invocation import Invocation

_MOST_LINES = 200


def show(call: Invocation) -> None:
    console, _ = call.console, call.console.words
    found = search_log(call.home.logs, _, call.arguments.text, most=_MOST_LINES)
    lines = [entry.line for entry in found.entries]
    console.answer({"lines": lines, "has_more": found.has_more, "damaged": found.damaged})
    if console.wants_json:
        return
    for entry in found.entries:
        what = (level_in_words(entry.level, _), event_in_words(entry.event, _))
        parts = (*what, details_in_words(entry.data, _))
        console.say(f"{_.time(entry.at)}:{entry.at:%S}  {' · '.join(filter(None, parts))}")
    if not found.entries:
        console.hint(_("No line matches") if call.arguments.text.strip() else _("The log is empty"))
    if found.has_more:
        console.hint(_("These are the newest {count} lines. Search to find older ones.", count=len(lines)))
    if found.damaged:
        console.hint(_("Damaged lines left out: {count}", count=found.damaged))
