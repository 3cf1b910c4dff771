"""The portable archive, which is also what an update downloads."""

import tarfile
from pathlib import Path


def archive(app: Path, target: Path) -> Path:
    """It unpacks to one folder, named as `app` is."""
    with tarfile.open(target, "w:gz", compresslevel=4) as packed:
        packed.add(app, app.name, filter=_for_anyone)
    return target


def size_of(path: Path) -> int:
    return sum(file.lstat().st_size for file in (path, *path.rglob("*")) if not file.is_dir())


def _for_anyone(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    member.mode = 0o755 if member.mode & 0o100 else 0o644
    return member
