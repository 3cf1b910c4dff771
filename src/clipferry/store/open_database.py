"""Opens a data folder's database: its team's if it has joined one, else its own. Practice never joins."""

from contextlib import suppress

from clipferry.data_dir import DataDir
from clipferry.domain.clock import Clock
from clipferry.domain.problems import Refusal, data
from clipferry.store.database import Database
from clipferry.store.files.membership import Membership
from clipferry.store.files.vault import Vault
from clipferry.store.sqlite.database import SqliteDatabase


def membership_of(home: DataDir, vault: Vault | None = None) -> Membership:
    return Membership(home.team_marker, vault or Vault(home.vault, guarded=not home.practice))


def open_database(home: DataDir, clock: Clock, vault: Vault | None = None) -> Database:
    if not home.is_in_team:
        return SqliteDatabase(home.database, clock)
    membership = membership_of(home, vault)
    notices = membership.repair()
    if membership.renew_machine_if_copied():
        notices.append(data.TEAM_FOLDER_COPIED(folder=str(home.folder)))
    database = membership.open(clock=clock)
    for notice in notices:
        # A team opens while its server is away.
        with suppress(Refusal), database.write() as tx:
            tx.state.add_notice(notice)
    return database
