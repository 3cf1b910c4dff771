"""Plays a clip. Qt Multimedia is loaded the first time, since it would slow every start."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from clipferry.gui.common.display_values import Note, Tone
from clipferry.gui.common.theme import Look
from clipferry.gui.common.widgets.dialogs import Dialog, NotesDialog


def play_clip(parent: QWidget, look: Look, video: Path, title: str = "") -> Dialog:
    """Opens the player over the parent's window. The title is the file's name unless given."""
    _ = look.words
    try:
        from clipferry.gui.common.widgets.player_dialog import PlayerDialog
    except ImportError as error:
        # Linux without libpulse, or a Windows "N" edition without its Media Feature Pack.
        cause = _("This computer lacks a part that playing clips needs. Uploading works without it.")
        return NotesDialog(parent, look, title or video.name, [Note(cause, Tone.WARNING, str(error))])
    return PlayerDialog(parent, look, video, title or video.name)
