"""Lets `check` open the application, and ask YouTube, only on a first use."""

from collections.abc import Sequence
from contextlib import closing

from clipferry.data_dir import DataDir
from clipferry.domain.clock import system_clock
from clipferry.domain.planning.planned import PlannedClip
from clipferry.store.open_database import open_database
from clipferry.store.repositories.first_use import UnusedChannels


def has_unused_channel(home: DataDir, planned: Sequence[PlannedClip]) -> bool:
    """Whether a clip goes to a connected channel whose history is empty."""
    if not home.has_data:
        return False
    with closing(open_database(home, system_clock)) as database, database.read() as tx:
        unused = tx.using(UnusedChannels).ids()
    return any(clip.will_upload and clip.channel_id in unused for clip in planned)
