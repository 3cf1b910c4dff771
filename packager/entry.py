"""Where both frozen programs start."""

import os
import sys
from collections.abc import MutableMapping
from pathlib import Path

# The same as `media.lettering.PAINT_ARGUMENT`, whose import would slow every start.
PAINT_ARGUMENT = "--paint-thumbnail"
# And as `app.watchdog.ARGUMENT`.
WATCHDOG_ARGUMENT = "--watchdog"


def restore(environment: MutableMapping[str, str]) -> None:
    """Undoes PyInstaller's changes, which would make a browser or ffmpeg load our libraries.

    This process has read them already. With its marks gone, another Clipferry that we start sets its own.
    """
    for name in list(environment):
        if name.startswith("_PYI_") or name in ("LD_LIBRARY_PATH", "QT_PLUGIN_PATH", "QML2_IMPORT_PATH"):
            del environment[name]
    if users_own := environment.pop("LD_LIBRARY_PATH_ORIG", None):
        environment["LD_LIBRARY_PATH"] = users_own


def window_arguments(arguments: list[str]) -> list[str]:
    """Folders that are dropped on the icon are opened. Anything else is a command as usual."""
    first = arguments[0] if arguments else "--hidden"
    is_path = Path(first).is_absolute() or (first != "open" and os.path.lexists(first))
    return ["open", *arguments] if is_path or first == "--hidden" else arguments


def main() -> int:
    restore(os.environ)
    if sys.argv[1:2] == [PAINT_ARGUMENT]:
        from clipferry.media import overlay_painter

        return overlay_painter.main(Path(sys.argv[2]))
    if sys.argv[1:] == [WATCHDOG_ARGUMENT]:
        from clipferry.desktop import watchdog

        return watchdog.main()
    from clipferry.desktop.update_handover import hand_over

    hand_over(sys.argv[1:])
    if Path(sys.executable).stem.endswith("-window"):
        sys.argv[1:] = window_arguments(sys.argv[1:])
    from clipferry.__main__ import main as clipferry

    return clipferry()


if __name__ == "__main__":
    sys.exit(main())
