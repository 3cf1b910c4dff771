"""Tells a seller, on any screen, that viewers cannot buy what a channel's Shorts point to."""

from collections.abc import Iterator, Mapping
from functools import partial

from clipferry.domain.problems import Problem
from clipferry.gui.common.display_values import Action, Note, Tone
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.session import Session


def reminder_notes(session: Session, reminders: Mapping[str, Problem]) -> Iterator[Note]:
    """For the channels where this person can mend it."""
    _ = session.words
    for channel_id, problem in reminders.items():
        if session.may_publish(channel_id):
            go = Action(_("Go to Page of links"), partial(_open, session, channel_id), target=channel_id)
            yield Note(_.cause(problem), Tone.WARNING, actions=(go,))


def _open(session: Session, channel_id: str) -> None:
    Screen.PRODUCTS.viewmodel(session).link_page.choose_channel(channel_id)
    session.tab_wanted.emit(Screen.PRODUCTS, "page")
