import sys

from clipferry.app.home import Home
from clipferry.app.launching import Opening


def main() -> int:
    from clipferry.cli.main import main as command_line

    return command_line(sys.argv[1:], open_window)


def open_window(home: Home, opening: Opening) -> int:
    # Imported here, so that the command line loads no Qt.
    from clipferry.gui.launch import run

    return run(home, opening)


if __name__ == "__main__":
    sys.exit(main())
