"""A user at the window's ViewModels, with a real application and the practice server behind them."""

import json

from PySide6.QtWidgets import QAbstractButton, QDialog

from clipferry.domain.queue.tasks import Status
from clipferry.gui.common.screen_table import Screen
from clipferry.practice.identity import CHANNELS, client_config
from tests.support.world import approve

# Pictures are made at a low priority, so a busy machine can keep one waiting for long.
PATIENCE_MS = 60_000


class Desk:
    def __init__(self, qtbot, shell, server):
        self.qtbot, self.shell, self.server = qtbot, shell, server
        self.links, self.questions = [], []
        shell.link_wanted.connect(self.links.append)
        shell.asked.connect(self.questions.append)

    def __getattr__(self, name):
        if name.upper() in Screen.__members__:
            return Screen(name).viewmodel(self.shell.session)
        return getattr(self.shell, name)

    @property
    def updates(self):
        return self.settings.updates

    @property
    def tasks(self):
        return self.session.app.queries.tasks()

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def set(self, **values):
        """A key's dots are written as double underscores."""
        done = []
        dotted = {key.replace("__", "."): value for key, value in values.items()}
        self.session.change_settings(dotted, lambda: done.append(True))
        self.until(lambda: done)

    def client_file(self, folder):
        file = folder / "client_secret.json"
        file.write_text(json.dumps(client_config(self.server.url)))
        return file

    def sign_in(self, channel=CHANNELS[0]):
        self.channels.sign_in()
        self.allow(channel)

    def allow(self, channel=CHANNELS[0]):
        """Does what the user does in the browser."""
        self.until(lambda: self.channels.sign_in_url)
        approve(self.channels.sign_in_url, channel.id)
        self.until(lambda: not self.channels.is_signing_in)

    def add(self, *paths, clips):
        self.upload.add(paths)
        self.until(lambda: not self.upload.scanning and len(self.upload.preview.clips) == clips)

    def start(self, *paths, clips=1):
        self.add(*paths, clips=clips)
        with self.qtbot.waitSignal(self.upload.started, timeout=PATIENCE_MS):
            self.upload.start()

    def until_all(self, status, count=1):
        self.until(lambda: self.queue.count([status]) == count)

    def finish(self, *paths, clips=1):
        self.start(*paths, clips=clips)
        self.until_all(Status.COMPLETED, clips)

    def confirm(self):
        self.questions.pop().yes.run()


def press(actions, label):
    (action,) = (action for action in actions if action.label == label)
    action.run()


def mends(notes):
    return [action for note in notes for action in note.actions]


def rows(model):
    return [model.rows.at(position) for position in range(model.rows.rowCount())]


def button(parent, name):
    """The first one on screen that a screen reader would call so, if any."""
    buttons = parent.findChildren(QAbstractButton)
    return next((each for each in buttons if each.isVisible() and each.accessibleName() == name), None)


def dialog(window):
    return next((each for each in window.findChildren(QDialog) if each.isVisible()), None)
