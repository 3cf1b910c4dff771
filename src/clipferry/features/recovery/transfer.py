"""Takes a seller's work to another computer, in one file with no secrets."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from clipferry.domain.clips.portable_product import PortableProduct
from clipferry.domain.problems import Problem, Refusal, configs, data, server
from clipferry.domain.settings import Settings
from clipferry.features.export_file import save_export
from clipferry.features.products.service import ProductsService
from clipferry.features.recovery import backup_file, problems
from clipferry.features.recovery.commands import ExportBackup, ImportBackup
from clipferry.features.recovery.folder_search import find_folders, usual_places
from clipferry.features.recovery.model import BackupExported, BackupImported, FolderPlan, Manifest
from clipferry.features.services import Services
from clipferry.intake.folders import printable, real_path
from clipferry.store.failures import disk_failures, sqlite_failures
from clipferry.store.sqlite.exporting import export_database, open_export
from clipferry.store.sqlite.merging import Merged, clip_folders, count_uploads, merge

_LOCAL_SETTINGS = ("desktop.start_at_login",)
"""The system holds the truth of these."""


class Transfer:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._home, self._database = services.home, services.context.database
        self._products = services.get(ProductsService)

    def export(self, command: ExportBackup) -> BackupExported:
        self._require_own_data()
        file = command.file
        if file.exists() and real_path(file).is_relative_to(real_path(self._home.base)):
            raise Refusal(problems.BACKUP_IN_DATA_FOLDER(file=str(printable(file))))
        products = {each.folder: each for each in self._products.portable()}
        with self._database.read() as tx:
            made_at, uploaded, queued_from = tx.now, count_uploads(tx), clip_folders(tx)
        others = [
            PortableProduct(folder=old, key=key) for old, key in queued_from.items() if old not in products
        ]
        manifest = Manifest(
            made_at=made_at,
            is_practice=self._home.practice,
            uploaded=uploaded,
            settings=_portable_settings(self._services.settings.chosen()),
            products=(*products.values(), *others),
        )
        with self._private_folder() as folder, sqlite_failures(self._home.database):
            export_database(self._home.database, folder / "export.db")
            save_export(file, backup_file.pack(file, manifest, folder / "export.db"))
        return BackupExported(file=file, uploaded=uploaded, products=len(products))

    def preview(self, file: Path, places: Sequence[Path]) -> tuple[Manifest, FolderPlan]:
        """What the file holds, and where its products would be. It changes nothing."""
        self._require_own_data()
        manifest = backup_file.read_manifest(file)
        if manifest.is_practice != self._home.practice:
            raise Refusal(problems.BACKUP_OF_OTHER_MODE(file=str(printable(file))))
        if missing := next((place for place in places if not place.is_dir()), None):
            raise Refusal(configs.PATH_MISSING(path=str(printable(missing))))
        into = self._products.products_place()
        elsewhere = [into, *usual_places(), file.parent]
        found = find_folders(manifest.products, places, self._products.folders(), elsewhere)
        absent = [each for each in manifest.products if each.folder not in found]
        to_make = tuple(each for each in absent if each.config)
        keys = {each.key for each in to_make}
        lost = tuple(each.folder for each in absent if not each.config and each.key not in keys)
        return manifest, FolderPlan(found=found, to_make=to_make, into=into, lost=lost)

    def bring_in(self, command: ImportBackup) -> BackupImported:
        """Adds to what is here, and takes nothing away. If it is cut short, it can be done again."""
        file, name = command.file, str(printable(command.file))
        manifest, plan = self.preview(file, command.places)
        damaged = problems.NOT_A_BACKUP_FILE(file=name)
        with self._private_folder() as folder:
            unpacked = backup_file.extract_database(file, folder)
            with (
                open_export(unpacked, self._database.now, damaged, data.DATA_TOO_NEW(file=name)) as theirs,
                self._services.orchestrator.standstill(),
            ):
                assert self._database.backups
                self._database.backups.make("before-restore")
                made = self._products.unpack(plan.to_make, plan.into)
                here = _stand_ins(manifest, plan.into) | plan.found | made
                with self._database.write() as tx:
                    merged = merge(theirs, tx, manifest.made_at, here)
        self._products.adopt(
            list(dict.fromkeys(here[each.folder] for each in manifest.products if each.config))
        )
        self._services.settings.change(_portable_settings(manifest.settings))
        return BackupImported(
            file=file,
            uploaded=merged.uploaded,
            queued=merged.queued,
            found=list(dict.fromkeys(plan.found.values())),
            made=list(made.values()),
            problems=_warnings(plan, merged),
        )

    def _require_own_data(self) -> None:
        if not self._database.backups:
            raise Refusal(server.BACKUPS_ON_SERVER())
        self._services.settings.current().require_intact()

    @contextmanager
    def _private_folder(self) -> Iterator[Path]:
        with disk_failures(self._home.folder):
            temporary = TemporaryDirectory(
                prefix="transfer-", dir=self._home.folder, ignore_cleanup_errors=True
            )
        with temporary as folder:
            yield Path(folder)


def _stand_ins(manifest: Manifest, into: Path) -> dict[str, Path]:
    """Another system's path would be read here as a relative one."""
    foreign = (each for each in manifest.products if not Path(each.folder).is_absolute())
    return {each.folder: into / each.path.name for each in foreign}


def _portable_settings(chosen: dict[str, Any]) -> dict[str, Any]:
    """Only real settings with valid values: any other key might hold anything."""
    portable = {}
    for key in chosen.keys() - _LOCAL_SETTINGS:
        with suppress(Refusal):
            Settings().changed(key, chosen[key])
            portable[key] = chosen[key]
    return dict(sorted(portable.items()))


def _warnings(plan: FolderPlan, merged: Merged) -> list[Problem]:
    found = [
        problems.FOLDERS_MADE_ANEW(count=len(plan.to_make), folder=str(plan.into)),
        problems.FOLDERS_NOT_FOUND(count=len(plan.lost), folder=next(iter(plan.lost), "")),
        problems.OWN_TEMPLATES_KEPT(count=merged.kept),
        problems.LINKS_RENUMBERED(count=merged.renumbered),
    ]
    return [problem for problem in found if problem.values["count"]]
