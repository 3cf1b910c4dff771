import json
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QUrl

from clipferry.app.logging.search import LogSearchResult, search_log
from clipferry.app.logging.text import details_in_words, event_in_words, level_in_words
from clipferry.gui.common.display_values import Badge, Option, Row, Tone
from clipferry.gui.common.lazy_list_model import LazyListModel
from clipferry.gui.common.screen_viewmodel import ReadingViewModel
from clipferry.gui.common.session import Session

_MOST_LINES = 1000
_TONES = {"warning": Tone.WARNING, "error": Tone.ERROR}


class LogViewModel(ReadingViewModel[LogSearchResult]):
    """It reads when asked and never by itself, so that no line moves away from under the reader."""

    def __init__(self, session: Session) -> None:
        super().__init__(session, self._prepare)
        self.search = ""
        self.level = "debug"
        self.rows = LazyListModel(self._row, self)

    def show_matching(self, text: str) -> None:
        self.search = text
        self.refresh()

    def choose_level(self, level: str) -> None:
        self.level = level
        self.refresh()

    def open_folder(self) -> None:
        home = self._session.app.home
        url = QUrl.fromLocalFile(home.logs if home.logs.is_dir() else home.folder)
        self._session.link_wanted.emit(url.toEncoded().toStdString())

    @property
    def levels(self) -> list[Option]:
        _ = self._session.words
        return [
            Option("debug", _("Every line")),
            Option("warning", _("Warnings and errors")),
            Option("error", _("Errors only")),
        ]

    @property
    def nothing(self) -> tuple[str, str] | None:
        """Why there are no lines, and what to do."""
        _ = self._session.words
        if not self.known or self.known.entries:
            return None
        if self.search.strip() or self.level != "debug":
            return _("No line matches"), _("Try fewer words, or choose “Every line”.")
        return _("The log is empty"), _("Each upload, wait and error is written down here as it happens.")

    @property
    def summary(self) -> str:
        _, found = self._session.words, self.known
        if not found:
            return ""
        count, parts = len(found.entries), []
        if found.has_more:
            parts.append(_("These are the newest {count} lines. Search to find older ones.", count=count))
        elif count:
            parts.append(_.plural("{count} line", "{count} lines, the newest first", count))
        if found.damaged:
            parts.append(_("Damaged lines left out: {count}", count=found.damaged))
        return " · ".join(parts)

    def whole(self, position: int) -> str:
        """A line in words, then as it was written."""
        if not self.known or not (row := self._row(position)):
            return ""
        entry = self.known.entries[position]
        data = {name: value for name, value in entry.data.items() if name != "traceback"}
        written = json.dumps(entry.line | {"data": data}, ensure_ascii=False)
        parts = (f"{row.stamp} · {row.title}", row.subtitle, written, str(entry.data.get("traceback", "")))
        return "\n".join(filter(None, parts))

    def _row(self, position: int) -> Row | None:
        if not self.known or not 0 <= position < len(self.known.entries):
            return None
        _, entry = self._session.words, self.known.entries[position]
        level = Badge(level_in_words(entry.level, _), _TONES.get(entry.level, Tone.PLAIN))
        stamp = f"{_.time(entry.at)}:{entry.at:%S}"
        return Row(event_in_words(entry.event, _), details_in_words(entry.data, _), (level,), stamp=stamp)

    def _prepare(self) -> Callable[[], LogSearchResult]:
        session = self._session
        return partial(search_log, session.app.home.logs, session.words, self.search, self.level, _MOST_LINES)

    def _show(self, found: LogSearchResult) -> None:
        if not self._reader.is_outdated:
            self.known = found
            self.rows.resize(len(found.entries))
            self.changed.emit()
