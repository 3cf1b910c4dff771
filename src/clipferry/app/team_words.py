"""A team's roles and deeds, in words."""

from clipferry.app.words import Words
from clipferry.domain.team import Deed, Role
from clipferry.domain.text import translatable

_ROLES = {
    Role.VIEWER: translatable("Viewer"),
    Role.EDITOR: translatable("Editor"),
    Role.MANAGER: translatable("Manager"),
    Role.OWNER: translatable("Owner"),
}
_DEEDS = {
    Deed.QUEUED: translatable("queued a clip"),
    Deed.EDITED: translatable("edited a clip"),
    Deed.APPROVED: translatable("approved a clip"),
    Deed.SENT_BACK: translatable("sent a clip back"),
    Deed.ASSIGNED: translatable("assigned a clip"),
    Deed.PAUSED: translatable("paused a clip"),
    Deed.RESUMED: translatable("resumed a clip"),
    Deed.RETRIED: translatable("retried a clip"),
    Deed.CANCELLED: translatable("cancelled a clip"),
    Deed.UPLOADED: translatable("uploaded a clip"),
    Deed.FAILED: translatable("could not upload a clip"),
    Deed.VIDEO_EDITED: translatable("changed a video on YouTube"),
    Deed.TEMPLATE_SAVED: translatable("saved a template"),
    Deed.TEMPLATE_REMOVED: translatable("removed a template"),
    Deed.CHANNEL_CONNECTED: translatable("connected a channel"),
    Deed.CHANNEL_DISCONNECTED: translatable("disconnected a channel"),
    Deed.INVITED: translatable("invited a member"),
    Deed.JOINED: translatable("joined the team"),
    Deed.ROLE_CHANGED: translatable("changed a role"),
    Deed.REMOVED: translatable("removed a member"),
}


def role_name(_: Words, role: Role) -> str:
    return _(_ROLES[role])


def deed_name(_: Words, deed: Deed) -> str:
    return _(_DEEDS[deed])
