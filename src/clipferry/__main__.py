import gc
import os
import sys

from clipferry.cli.main import main as command_line
from clipferry.desktop.runtime_tuning import begin_loading, share_among_threads
from clipferry.lazy import lazy_imports

with lazy_imports():
    from clipferry.gui.launch import run as open_window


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
