"""Plans an import for `check`, with no application running."""

from collections.abc import Sequence
from contextlib import closing

from clipferry.data_dir import DataDir
from clipferry.domain.clips.product import ProductFolder
from clipferry.domain.clock import system_clock
from clipferry.domain.planning.plan import PlanContext, plan
from clipferry.domain.planning.planned import Choices, PlannedClip
from clipferry.domain.settings import Settings
from clipferry.domain.text.template_library import NEW_INSTALL_RULES
from clipferry.features.queueing.identify import identify
from clipferry.features.queueing.preview import preview
from clipferry.store.files.built_in_templates import library_with
from clipferry.store.open_database import open_database


def check(
    home: DataDir, folders: Sequence[ProductFolder], choices: Choices, settings: Settings
) -> list[PlannedClip]:
    """The same plan as the preview's. It needs no account, and makes no data folder."""
    if not home.has_data:
        known = PlanContext(library=library_with(rules=NEW_INSTALL_RULES))
        return list(
            plan(identify(None, folders), choices, known, settings, system_clock(), needs_channel=False)
        )

    with closing(open_database(home, system_clock)) as database:
        return preview(database, folders, choices, settings, system_clock(), needs_channel=False)


def has_unused_channel(home: DataDir, planned: Sequence[PlannedClip]) -> bool:
    """Whether a clip goes to a connected channel with no history. Only then does `check` ask YouTube."""
    if not home.has_data:
        return False
    with closing(open_database(home, system_clock)) as database, database.read() as tx:
        unused = tx.history.unused_channels()
    return any(clip.will_upload and clip.channel_id in unused for clip in planned)
