"""Where this computer finds its team's shared drives."""

import os
from pathlib import Path

from clipferry.domain.clips.drives import NAME
from clipferry.domain.problems import Refusal, machines
from clipferry.features.products.service import ProductFolders
from clipferry.features.team.commands import SetDrive
from clipferry.store.database import Database


def set_drive(database: Database, command: SetDrive) -> None:
    name = command.name.strip()
    folder = command.folder and Path(os.path.normpath(command.folder.absolute()))
    if not NAME.fullmatch(name):
        raise Refusal(machines.BAD_DRIVE_NAME(name=name[:80]))
    if folder and not os.path.isdir(folder):  # noqa: PTH112 (it raises nothing)
        raise Refusal(machines.DRIVE_MISSING(folder=str(folder)))
    with database.write() as tx:
        if not tx.team:
            raise Refusal(machines.DRIVES_NEED_TEAM())
        tx.team.places.set_drive(name, folder)
        tx.using(ProductFolders).share()
        tx.team.skips.withdraw_own(None)
