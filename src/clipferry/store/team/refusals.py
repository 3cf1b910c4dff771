"""Turns what PostgreSQL's rules refuse into problems that the member can read."""

from clipferry.domain.problems import Refusal, team

_NO_PRIVILEGE = "42501"
_OUR_RULE = "CF001"
"""Raised by `team_refuse`: the message is a problem's code, and the detail is a member's name."""
_KINDS = (
    team.NOT_ALLOWED,
    team.CODE_SPENT,
    team.BAD_NAME,
    team.NAME_TAKEN,
    team.UNKNOWN_MEMBER,
    team.WHICH_CHANNELS,
    team.LAST_OWNER,
    team.ON_EVERY_CHANNEL,
    team.CANNOT_ASSIGN,
)


def refusal_for(error: BaseException) -> Refusal | None:
    """Takes the driver's error, or SQLAlchemy's. None for one that is no refusal."""
    cause = getattr(error, "orig", error)
    state = getattr(cause, "sqlstate", None)
    if state == _NO_PRIVILEGE:
        return Refusal(team.NOT_ALLOWED())
    if state != _OUR_RULE:
        return None
    said = cause.diag  # type: ignore[union-attr]
    kind = {each.code: each for each in _KINDS}[said.message_primary]
    return Refusal(kind(name=said.message_detail) if said.message_detail else kind())
