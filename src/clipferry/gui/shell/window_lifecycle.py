"""The window on a desktop: in the tray, at login, when it is closed, and after an unexpected error."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication

from clipferry.desktop.autostart import set_autostart
from clipferry.desktop.launch import LaunchRequest
from clipferry.gui.common.display_values import Action, Note, Question
from clipferry.gui.common.screen_table import Screen
from clipferry.gui.common.widgets.dialogs import Dialog, ask
from clipferry.gui.shell.dialogs_view import show_crash_dialog
from clipferry.gui.shell.queue_status import Alert
from clipferry.gui.shell.shell_view import MainWindow
from clipferry.gui.shell.shell_viewmodel import ShellViewModel
from clipferry.gui.shell.tray_view import Tray
from clipferry.gui.shell.tray_viewmodel import TrayViewModel
from clipferry.gui.shell.window_state_view import WindowState


class WindowLifecycle(QObject):
    finished = Signal()
    """The program is to end."""

    def __init__(self, shell: ShellViewModel, window: MainWindow, tray: Tray) -> None:
        super().__init__(window)
        self._shell, self._window, self._tray = shell, window, tray
        self._state = WindowState(shell.session.app.home.window_state)
        self._dialogs: dict[str, Dialog] = {}
        self._starts_at_login: bool | None = None
        self._is_leaving = self._quits_after_write = False
        self._state.restore(window)
        window.installEventFilter(self)
        window.quit_wanted.connect(self.quit)
        tray.clicked.connect(self.come_forward)
        shell.changed.connect(self._quit_if_written)
        shell.moved.connect(self._follow_session)
        shell.replaced.connect(self._draw_tray)
        self._follow_session()

    def open(self, opening: LaunchRequest) -> None:
        """For this launch."""
        if not opening.hidden:
            self._window.show()
        elif not self._tray.is_there:
            self._window.showMinimized()
        if opening.paths:
            self._shell.drop(opening.paths)

    def take_over(self, opening: LaunchRequest) -> None:
        """For a later launch."""
        must_switch = (opening.practice or opening.demo) and not self._shell.is_practice
        if must_switch or not opening.hidden:
            self.come_forward()
        if must_switch:
            self._shell.practise(opening.paths, with_samples=opening.demo)
        elif opening.paths:
            self._shell.drop(opening.paths)
        elif opening.demo:
            self._shell.load_demo()

    def come_forward(self) -> None:
        window = self._window
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.show()
        window.raise_()
        window.activateWindow()

    def quit(self) -> None:
        """Waits for a long write, and asks first where it would stop copies or uploads."""
        _ = self._shell.words
        # Whoever asks again does not want to wait.
        self._quits_after_write = bool(self._shell.long_writes.running) and not self._quits_after_write
        if self._quits_after_write:
            self.come_forward()
            self._shell.tell(Note(_("Clipferry finishes with these clips first, and then quits.")))
        elif question := self._shell.upload.sorting.quit_question(self._quit_uploads):
            self.come_forward()
            if "copies" not in self._dialogs:
                self._keep("copies", ask(self._window, self._window.look, question))
        else:
            self._quit_uploads()

    def _quit_if_written(self) -> None:
        if self._quits_after_write and not self._shell.long_writes.running:
            self._quits_after_write = False
            self._shell.tell(None)
            # The question about uploads needs the counts as they are now.
            self._shell.queue.after_refresh(self.quit)

    def _quit_uploads(self) -> None:
        _, left = self._shell.words, self._shell.clips_stopped_by_quitting
        if not left:
            self.leave()
            return
        self.come_forward()
        if "quit" not in self._dialogs:
            text = _.plural(
                "{count} clip is not uploaded yet. It waits until you open Clipferry again.",
                "{count} clips are not uploaded yet. They wait until you open Clipferry again.",
                left,
            )
            text += "\n" + _("To let the uploads go on, go back and minimise the window.")
            question = Question(_("Stop uploading and quit?"), text, Action(_("Quit Clipferry"), self.leave))
            self._keep("quit", ask(self._window, self._window.look, question))

    def leave(self) -> None:
        """With no question, as a system that logs out needs it."""
        if not self._is_leaving:
            self._is_leaving = True
            self._state.remember(self._window)
            self._tray.hide()
            self.finished.emit()

    def report_crash(self) -> None:
        if "crash" not in self._dialogs:
            window = self._window
            window.show()
            self._keep(
                "crash",
                show_crash_dialog(
                    window, window.look, window.ask_for_support_file, self._shell.link_wanted.emit
                ),
            )

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Close or self._is_leaving:
            return False
        application = QGuiApplication.instance()
        if isinstance(application, QGuiApplication) and application.isSavingSession():
            self.leave()
        elif self._stays_in_tray:
            self._hide()
        else:
            self.quit()
        event.setAccepted(self._is_leaving)
        return not self._is_leaving

    @property
    def _stays_in_tray(self) -> bool:
        shell = self._shell
        has_reason = not shell.is_practice or bool(shell.clips_stopped_by_quitting)
        return has_reason and shell.session.settings.desktop.close_to_tray and self._tray.is_there

    def _hide(self) -> None:
        _ = self._shell.words
        self._state.remember(self._window)
        self._window.hide()
        if self._state.is_first_time("closed_to_tray"):
            text = _("Uploads go on. Click this icon to open the window, or right-click it to quit.")
            self._tray.say(_("Clipferry is still running"), text, self.come_forward)

    def _keep(self, name: str, dialog: Dialog) -> None:
        self._dialogs[name] = dialog
        dialog.finished.connect(lambda: self._dialogs.pop(name, None))

    def _follow_session(self) -> None:
        session = self._shell.session
        self._tray_viewmodel = TrayViewModel(session)
        self._tray_viewmodel.changed.connect(self._draw_tray)
        self._tray_viewmodel.alerted.connect(self._alert)
        session.settings_changed.connect(self._follow_login)
        self._starts_at_login = None
        self._follow_login()
        self._draw_tray()

    def _follow_login(self) -> None:
        """Also at each launch, which mends the entry of a Clipferry that was moved or updated."""
        session = self._shell.session
        if (is_wanted := session.settings.desktop.start_at_login) != self._starts_at_login:
            self._starts_at_login = is_wanted
            session.compute(partial(set_autostart, session.app.home, is_wanted))

    def _draw_tray(self) -> None:
        _, model = self._shell.session.words, self._tray_viewmodel
        standing, may_publish = model.standing, self._shell.session.may_publish()
        offers = (
            (True, _("Open Clipferry"), self.come_forward),
            (may_publish and standing.under_way, _("Pause all"), model.pause_all),
            (may_publish and standing.paused, _("Resume all"), model.resume_all),
            (True, _("Quit Clipferry"), self.quit),
        )
        actions = [Action(label, run) for is_offered, label, run in offers if is_offered]
        tooltip = f"{self._shell.title}\n{standing.in_words(_)}"
        self._tray.display(self._window.look, tooltip, actions, needs_person=standing.needs_person)

    def _alert(self, alert: Alert) -> None:
        if self._tray.is_there and self._tray.supportsMessages():
            self._tray.say(alert.title, alert.text, partial(self._show, alert), is_trouble=alert.is_trouble)
        else:
            self._window.ask_for_attention()

    def _show(self, alert: Alert) -> None:
        if alert.is_about_stuck_clips:
            self._shell.show_needs_person()
        else:
            self._shell.queue.show_current()
            self._shell.show(Screen.QUEUE)
        self.come_forward()
