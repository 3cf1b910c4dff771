from functools import partial

from clipferry.app.desks import Services
from clipferry.domain.drives import Drive
from clipferry.features.accounts.drives import set_drive
from clipferry.messages.drives import SetDrive


class DrivesDesk:
    def __init__(self, services: Services) -> None:
        self._database = services.context.database
        services.router.on_own_thread(SetDrive, partial(set_drive, self._database))

    def all(self) -> list[Drive]:
        """Those that this computer knows, and those that waiting clips are on."""
        with self._database.read() as tx:
            return tx.fleet.places.all_drives() if tx.fleet else []
