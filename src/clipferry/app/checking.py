from collections.abc import Sequence
from contextlib import closing

from clipferry.app.home import Home
from clipferry.domain.clock import system_clock
from clipferry.domain.plan import Known, plan
from clipferry.domain.planned import Choices, PlannedClip
from clipferry.domain.product import ProductFolder
from clipferry.domain.settings import Settings
from clipferry.store.built_in import library_with


def check(
    home: Home, folders: Sequence[ProductFolder], choices: Choices, settings: Settings
) -> list[PlannedClip]:
    """The same plan as the preview's. It needs no account, and makes no data folder."""
    if not home.has_data:
        from clipferry.features.queueing.identify import identify

        known = Known(library=library_with())
        return list(
            plan(identify(None, folders), choices, known, settings, system_clock(), needs_channel=False)
        )

    from clipferry.app.storage import open_database
    from clipferry.features.queueing.preview import preview

    with closing(open_database(home, system_clock)) as database:
        return preview(database, folders, choices, settings, system_clock(), needs_channel=False)
