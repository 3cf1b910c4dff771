"""What can be wrong between this computer and a team's database."""

from clipferry.domain.problems import error, warning

NO_TEAM_EXTRA = error(
    "no_team_extra",
    "This copy of Clipferry lacks the part that works with a team.",
    'In Clipferry\'s folder, run: pip install ".[team]"',
)
BAD_SERVER_URL = error(
    "bad_server_url",
    "That is not the address of a PostgreSQL database.",
    "Write it as postgresql://NAME:PASSWORD@HOST/DATABASE. In a password, write @ as %40 and / as %2F.",
)
SERVER_LOST = error(
    "server_lost",
    "The team's server, {server}, does not answer. Work is paused; nothing is lost.",
    "Check the network and the server. Work goes on by itself once it answers.",
)
TEAM_SERVER_BUSY = error(
    "team_server_busy",
    "Another computer is keeping the team's server, {server}, busy. Nothing is lost.",
    "Try again in a moment. Uploads go on by themselves.",
)
SERVER_FULL = error(
    "server_full",
    "The team's server, {server}, is full or read-only. Work is paused; nothing is lost.",
    "Ask the team's owner to free some space on it.",
)
SERVER_REFUSES_LOGIN = error(
    "server_refuses_login",
    "The team's server, {server}, does not know this login or this database.",
    "Check the address, or ask the team's owner for a new join code.",
)
SERVER_NOT_TRUSTED = error(
    "server_not_trusted",
    "The certificate of the team's server, {server}, cannot be verified.",
    "Ask the team's owner to check the server's certificate.",
)
SERVER_HAS_NO_TLS = error(
    "server_has_no_tls",
    "The team's server, {server}, offers no encrypted connection.",
    "Ask the team's owner to turn on TLS there.",
)
SERVER_NOT_EMPTY = error(
    "server_not_empty", "The database {server} already holds tables.", "Make the team in an empty database."
)
SERVER_UNFIT = error(
    "server_unfit",
    "A team cannot be made in the database {server}.",
    "It needs PostgreSQL {version} or newer, and a UTF8 database that this login owns.",
)
NO_TEAM_THERE = error(
    "no_team_there", "The database {server} holds no team.", "Ask the team's owner for a new join code."
)
TEAM_IS_NEWER = error(
    "team_is_newer", "The team has moved on to a newer Clipferry.", "Update Clipferry on this computer."
)
TEAM_IS_OLDER = error(
    "team_is_older",
    "This Clipferry is newer than the team's.",
    "Ask the team's owner to update Clipferry and run: clipferry team repair URL",
)
MEMBERSHIP_LOST = error(
    "membership_lost",
    "This computer has joined a team, but its login is no longer here.",
    "Delete {file}, then join the team again.",
)
ALREADY_IN_TEAM = error(
    "already_in_team",
    "The team already has “{title}” on the same channel, so nothing was moved.",
    "Your data may have been moved before. If not, add your folders again: repeats are left out.",
)
TEAM_KEPT_ITS_OWN = warning(
    "team_kept_its_own",
    "Your data is in the team. For {count} of its templates, presets or numbers, the team's own was kept.",
    "Look over the templates and the page of links. Yours are still in this computer's own data.",
)
BACKUPS_ON_SERVER = error(
    "backups_on_server",
    "A team's data is backed up and restored on its server.",
    "Ask the team's owner, who can use pg_dump and pg_restore.",
)
