"""A problem in words for the terminal: its mend, and the command that carries the mend out."""

from clipferry.domain.problems import Problem, accounts, clock, data, plans, team, uploads
from clipferry.i18n.translator import Translator

_COMMANDS = {
    accounts.NO_CLIENT.code: "account setup FILE",
    plans.NO_CHANNEL.code: "account login",
    plans.CHANNEL_NOT_CHOSEN.code: "add PATH --channel ID",
    plans.TIME_PASSED.code: "edit ID --publish-at TIME",
    uploads.FILE_AWAY.code: "relink FOLDER",
    uploads.GAVE_UP.code: "retry ID",
    accounts.API_DISABLED.code: "retry --all",
    accounts.SUSPENDED.code: "retry --all",
    uploads.CHANNEL_REFUSES.code: "retry --all",
    clock.CLOCK_PAUSED.code: "resume ID… | --all",
    data.PAUSED_BY_RECOVERY.code: "resume ID… | --all",
    data.RECOVERY_PAUSE.code: "resume --all",
    data.NO_GOOD_SETTINGS.code: "settings reset",
    uploads.REFUSED_TITLE.code: "edit ID --title T",
    uploads.REFUSED_DESCRIPTION.code: "edit ID --description D",
    uploads.REFUSED_TAGS.code: "edit ID --tags A,B",
    uploads.REFUSED_CATEGORY.code: "edit ID --category ID",
    uploads.REFUSED_TIME.code: "edit ID --publish-at TIME",
    uploads.REFUSED_PRIVACY.code: "edit ID --privacy P",
    "channel_has_clips": "match PATH --mark",
    "channel_not_compared": "match PATH",
    team.AWAITS_APPROVAL.code: "approve ID… | --all",
    team.REMOVE_SELF.code: "team leave",
    **dict.fromkeys(data.UNUSABLE_SETTINGS - data.RESTORABLE_SETTINGS, "settings reset"),
    **dict.fromkeys(data.RESTORABLE_SETTINGS, "settings restore"),
    **dict.fromkeys(accounts.NEEDS_SIGN_IN, "account login"),
    **dict.fromkeys(uploads.IN_DOUBT, "review ID --there | --send-again"),
}


def message(problem: Problem, words: Translator) -> str:
    command = _COMMANDS.get(problem.code)
    return words.problem(problem) + (f" (clipferry {command})" if command else "")
