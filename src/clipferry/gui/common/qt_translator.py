"""Qt ships no Thai for its own buttons, menus and file dialog."""

from PySide6.QtCore import QObject, QTranslator

from clipferry.domain.text.translatable import translatable
from clipferry.gui.common.display_values import Translates

_SOURCES = {
    translatable("OK"),
    translatable("Cancel"),
    translatable("Close"),
    translatable("Open"),
    translatable("Choose"),
    translatable("Undo"),
    translatable("Redo"),
    translatable("Cut"),
    translatable("Copy"),
    translatable("Paste"),
    translatable("Delete"),
    translatable("Select All"),
    translatable("Step up"),
    translatable("Step down"),
    translatable("Look in:"),
    translatable("File name:"),
    translatable("Directory:"),
    translatable("Files of type:"),
    translatable("Directories"),
    translatable("Computer"),
    translatable("Folder"),
    translatable("Name"),
    translatable("Size"),
    translatable("Type"),
    translatable("Date Modified"),
    translatable("Back"),
    translatable("Forward"),
    translatable("Parent Directory"),
    translatable("Create New Folder"),
    translatable("Scroll here"),
    translatable("Top"),
    translatable("Bottom"),
    translatable("Page up"),
    translatable("Page down"),
    translatable("Scroll up"),
    translatable("Scroll down"),
}


class QtTranslator(QTranslator):
    def __init__(self, words: Translates, parent: QObject) -> None:
        super().__init__(parent)
        self.words = words

    def isEmpty(self) -> bool:
        return False

    def translate(self, context: str, source: str, /, disambiguation: str | None = None, n: int = -1) -> str:
        plain = source.replace("&", "")
        # The names of keys, such as Delete, stay as they are printed on the keyboard.
        is_ours = plain in _SOURCES and context != "QShortcut" and self.words.language != "en"
        return self.words(plain) if is_ours else source
