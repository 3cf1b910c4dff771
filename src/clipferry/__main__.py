import gc
import os
import sys

from clipferry.cli.main import main as command_line
from clipferry.data_dir import DataDir
from clipferry.desktop.launch import LaunchRequest
from clipferry.desktop.runtime_tuning import begin_loading, share_among_threads


def open_window(data_dir: DataDir, request: LaunchRequest) -> int:
    # Only the window needs Qt.
    from clipferry.gui.launch import run

    return run(data_dir, request)


def main() -> int:
    begin_loading()
    share_among_threads()
    # Or pydantic reads the metadata of every installed package, to look for some.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    try:
        return command_line(sys.argv[1:], open_window)
    finally:
        # All is closed by now, and the system frees memory faster than a last collection would.
        gc.freeze()


if __name__ == "__main__":
    sys.exit(main())
