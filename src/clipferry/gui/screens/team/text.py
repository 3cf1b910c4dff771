"""Roles, and clips that wait for approval, in words."""

from clipferry.domain.clips.fields import PLAIN_FIELDS
from clipferry.domain.roles import EVERY_CHANNEL, Rights, Role
from clipferry.domain.text.translatable import translatable
from clipferry.features.team.model import Submission
from clipferry.features.team.text import role_name
from clipferry.gui.common import drafts
from clipferry.gui.common.display_values import Badge, Row, Tone
from clipferry.gui.common.session import Session
from clipferry.i18n.translator import Translator

ROLE_MEANINGS = {
    Role.VIEWER: translatable("Sees the reports and nothing else. Right for a client."),
    Role.EDITOR: translatable("Prepares clips, which then wait for approval."),
    Role.MANAGER: translatable("Approves, publishes and edits clips."),
    Role.OWNER: translatable("Does all that a manager does, and invites and removes members."),
}


def channel_name(channel_id: str | None, session: Session) -> str:
    _ = session.words
    return _("All channels") if channel_id == EVERY_CHANNEL else session.channel_title(channel_id)


def roles_in_words(rights: Rights, session: Session) -> str:
    """A line for each role, the highest first."""
    _, lines = session.words, []
    for role in reversed(Role):
        if held := [channel_name(channel, session) for channel, its in rights.roles.items() if its is role]:
            lines.append(f"{role_name(_, role)}: {', '.join(held)}")
    return "\n".join(lines) or _("No role")


def submission_row(clip: Submission, session: Session) -> Row:
    _ = session.words
    badges = [drafts.visibility_badge(clip.metadata, _)._replace(tone=Tone.PLAIN)]
    if clip.assignee:
        badges.insert(0, Badge(_("Assigned to {name}", name=clip.assignee), Tone.INFO))
    origin = " · ".join(filter(None, (session.channel_title(clip.channel_id), clip.queued_by)))
    remark = Badge(_("Sent back: {note}", note=clip.note), Tone.WARNING) if clip.note else Badge(origin)
    if clip.problem:
        remark = Badge(_.cause(clip.problem), Tone.WARNING)
    return Row(clip.metadata.title, origin if clip.note or clip.problem else "", tuple(badges), remark)


def submission_facts(clip: Submission, session: Session) -> list[tuple[str, str]]:
    _, metadata, extras = session.words, clip.metadata, clip.extras
    facts = (
        (_("Channel"), session.channel_title(clip.channel_id)),
        (_("Privacy"), drafts.visibility_badge(metadata, _).text),
        (_("Description"), metadata.description),
        (_("Tags"), ", ".join(metadata.tags)),
        (_("First comment"), extras.first_comment),
        (_("Playlist"), str(extras.playlist or "")),
        (_("Captions"), ", ".join(track.path.name for track in extras.captions)),
        *((_(field.label), _(field.label_of(getattr(metadata, field.name)))) for field in PLAIN_FIELDS),
        (_("Declared as"), ", ".join(_declarations(clip, _))),
        (_("Product"), clip.product_name),
        (_("File"), clip.file.name),
        (_("Queued by"), clip.queued_by),
    )
    return [fact for fact in facts if fact[1]]


def _declarations(clip: Submission, _: Translator) -> list[str]:
    said = (
        (clip.metadata.made_for_kids, _("Made for kids")),
        (clip.metadata.paid_promotion, _("Paid promotion")),
        (clip.metadata.synthetic_media, _("Made or altered with AI")),
    )
    return [label for is_so, label in said if is_so]
