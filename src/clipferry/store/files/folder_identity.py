"""Tells a data folder from its copies."""

from pathlib import Path
from typing import NamedTuple, Self


class FolderIdentity(NamedTuple):
    """What the file system says of a marker file that is never written to. No copy can take it along."""

    folder: str
    ctime_ns: int
    inode: int

    @classmethod
    def of(cls, marker: Path) -> Self:
        if not marker.exists():
            marker.touch()
        status = marker.stat()
        return cls(ascii(str(marker.parent.resolve())), status.st_ctime_ns, status.st_ino)

    def is_same_place(self, other: Self) -> bool:
        return self.folder == other.folder

    def is_same(self, other: Self) -> bool:
        # Not by inode: on a FAT drive it changes with each mount.
        return self.is_same_place(other) and self.ctime_ns == other.ctime_ns

    def is_copy_of(self, other: Self) -> bool:
        """Whether both may exist. A folder that was only renamed keeps its files."""
        return self.ctime_ns != other.ctime_ns and (
            self.inode != other.inode or not self.is_same_place(other)
        )
