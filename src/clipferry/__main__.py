"""The entry point of `clipferry`."""

import sys

from clipferry.cli.main import main as command_line
from clipferry.data_dir import DataDir
from clipferry.desktop.launch import LaunchRequest
from clipferry.desktop.long_paths import allow_long_paths
from clipferry.desktop.runtime_tuning import tuned_runtime


def open_window(data_dir: DataDir, request: LaunchRequest) -> int:
    # Only the window needs Qt.
    from clipferry.gui.launch import run

    return run(data_dir, request)


def main() -> int:
    allow_long_paths()
    with tuned_runtime():
        return command_line(sys.argv[1:], open_window)


if __name__ == "__main__":
    sys.exit(main())
