"""The steps in Google Cloud that end in a client file."""

from typing import NamedTuple

from clipferry.domain.text.translatable import translatable

_CONSOLE = "https://console.cloud.google.com"
API_PAGE = f"{_CONSOLE}/apis/library/youtube.googleapis.com"
AUDIENCE_PAGE = f"{_CONSOLE}/auth/audience"
CLIENTS_PAGE = f"{_CONSOLE}/auth/clients"


class CloudStep(NamedTuple):
    page: str
    summary: str
    moves: tuple[str, ...]
    to_paste: str = ""


CLOUD_STEPS = (
    CloudStep(
        f"{_CONSOLE}/projectcreate",
        translatable("Make a new project in Google Cloud, with any name."),
        (
            translatable("Sign in with your Google account. It is free, and needs no card."),
            translatable("Type a name, such as “My clips”, and press Create."),
            translatable("Choose the new project at the top of the page."),
        ),
    ),
    CloudStep(
        API_PAGE,
        translatable("Press Enable for the YouTube Data API."),
        (
            translatable("See that your new project is named at the top of the page."),
            translatable("Press Enable. If the button says Manage, this is done already."),
        ),
    ),
    CloudStep(
        f"{_CONSOLE}/auth/overview",
        translatable("Press Get started, name your app, and choose the audience “External”."),
        (
            translatable("Press Get started. Type any app name, and choose your own email."),
            translatable("For Audience, choose External."),
            translatable("Type your email again, accept the policy, and press Create."),
        ),
    ),
    CloudStep(
        f"{_CONSOLE}/auth/scopes",
        translatable("Under Data Access, add the scope that ends in “youtube.force-ssl”."),
        (
            translatable("Press Add or remove scopes."),
            translatable("Copy the scope with the button below, paste it into the box, and add it."),
            translatable("Press Update, then Save."),
        ),
        "https://www.googleapis.com/auth/youtube.force-ssl",
    ),
    CloudStep(
        AUDIENCE_PAGE,
        translatable("Under Audience, press Publish app. Without it you must sign in again every 7 days."),
        (
            translatable("Press Publish app, and confirm. This gives no one else access to your channel."),
            translatable("If Google asks for more, fill in the Branding page first."),
        ),
    ),
    CloudStep(
        CLIENTS_PAGE,
        translatable("Create a client of type “Desktop app”, and press Download JSON at once."),
        (
            translatable("Press Create client, choose the type Desktop app, and press Create."),
            translatable("Press Download JSON before you close that box. Google offers it only once."),
        ),
    ),
)
