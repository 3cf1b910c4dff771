"""A team's roles and deeds, in words."""

from clipferry.domain.roles import Role
from clipferry.domain.text.translatable import translatable
from clipferry.features.team.model import AuditAction
from clipferry.i18n.translator import Translator

_ROLES = {
    Role.VIEWER: translatable("Viewer"),
    Role.EDITOR: translatable("Editor"),
    Role.MANAGER: translatable("Manager"),
    Role.OWNER: translatable("Owner"),
}
_DEEDS = {
    AuditAction.QUEUED: translatable("queued a clip"),
    AuditAction.EDITED: translatable("edited a clip"),
    AuditAction.APPROVED: translatable("approved a clip"),
    AuditAction.SENT_BACK: translatable("sent a clip back"),
    AuditAction.ASSIGNED: translatable("assigned a clip"),
    AuditAction.PAUSED: translatable("paused a clip"),
    AuditAction.RESUMED: translatable("resumed a clip"),
    AuditAction.RETRIED: translatable("retried a clip"),
    AuditAction.CANCELLED: translatable("cancelled a clip"),
    AuditAction.UPLOADED: translatable("uploaded a clip"),
    AuditAction.FAILED: translatable("could not upload a clip"),
    AuditAction.VIDEO_EDITED: translatable("changed a video on YouTube"),
    AuditAction.TEMPLATE_SAVED: translatable("saved a template"),
    AuditAction.TEMPLATE_REMOVED: translatable("removed a template"),
    AuditAction.CHANNEL_CONNECTED: translatable("connected a channel"),
    AuditAction.CHANNEL_DISCONNECTED: translatable("disconnected a channel"),
    AuditAction.INVITED: translatable("invited a member"),
    AuditAction.JOINED: translatable("joined the team"),
    AuditAction.ROLE_CHANGED: translatable("changed a role"),
    AuditAction.REMOVED: translatable("removed a member"),
}


def role_name(_: Translator, role: Role) -> str:
    return _(_ROLES[role])


def audit_action_name(_: Translator, deed: AuditAction) -> str:
    return _(_DEEDS[deed])
