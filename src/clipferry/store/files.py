import os
import tempfile
from pathlib import Path

from clipferry.store.failures import disk_failures


def write_atomically(path: Path, content: bytes) -> None:
    """After a crash the file is the old one or the new one. Only the user can read it."""
    with disk_failures(path.parent):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=".part")
        try:
            with os.fdopen(descriptor, "wb") as file:
                file.write(content)
                file.flush()
                os.fsync(descriptor)
            Path(name).replace(path)
        finally:
            Path(name).unlink(missing_ok=True)
