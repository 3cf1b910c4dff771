"""Opens a data folder's database: its team's if it has joined one, else its own. Practice never joins."""

from clipferry.app.home import Home
from clipferry.domain.clock import Clock
from clipferry.store.database import Database
from clipferry.store.membership import Membership
from clipferry.store.sqlite import SqliteDatabase
from clipferry.store.vault import Vault


def membership_of(home: Home, vault: Vault | None = None) -> Membership:
    return Membership(home.team_marker, vault or Vault(home.vault, guarded=not home.practice))


def open_database(home: Home, clock: Clock, vault: Vault | None = None) -> Database:
    if home.is_in_team:
        return membership_of(home, vault).open(clock=clock)
    return SqliteDatabase(home.database, clock)
