from clipferry.domain.problems import plans
from clipferry.gui.common.display_values import Note
from clipferry.gui.common.session import Session


def default_channel(session: Session, wanted: str | None) -> str | None:
    """None where there are several and none was chosen: a channel is never guessed."""
    found = [channel.id for channel in session.channels if wanted in (None, channel.id, channel.title)]
    return found[0] if len(found) == 1 else None


def no_channel(session: Session) -> Note:
    return session.note(plans.NO_CHANNEL())
