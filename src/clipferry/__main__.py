import sys

from clipferry.app.home import Home


def main() -> int:
    from clipferry.cli.main import main as command_line

    return command_line(sys.argv[1:], open_window)


def open_window(home: Home, demo: bool) -> int:
    # Imported here, so that the command line loads no Qt.
    from clipferry.gui.launch import run

    return run(home, demo=demo)


if __name__ == "__main__":
    sys.exit(main())
