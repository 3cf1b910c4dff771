"""The pages at Google that a seller goes through, each with its instructions and its sketch."""

from typing import NamedTuple

from clipferry.domain.text.translatable import translatable
from clipferry.gui.screens.channels.sketch import Shape, Sketch, SketchPart

_CONSOLE = "https://console.cloud.google.com"
API_PAGE = f"{_CONSOLE}/apis/library/youtube.googleapis.com"
AUDIENCE_PAGE = f"{_CONSOLE}/auth/audience"
CLIENTS_PAGE = f"{_CONSOLE}/auth/clients"
FEATURES_PAGE = "https://www.youtube.com/features"

PROJECT_NAME = "My clips"
APP_NAME = "My clip uploader"
_SCOPE = "https://www.googleapis.com/auth/youtube.force-ssl"
_YOUR_EMAIL = translatable("your email")
_AUTH_MENU = ("Overview", "Branding", "Audience", "Clients", "Data Access")


class CloudStep(NamedTuple):
    page: str
    summary: str
    moves: tuple[str, ...]
    sketch: Sketch
    to_paste: str = ""


def _console(heading: str, *parts: SketchPart, project_move: int = 0) -> Sketch:
    menu = _AUTH_MENU if heading in _AUTH_MENU else ()
    return Sketch("Google Cloud", heading, parts, menu, project_move, is_translated=False)


CLOUD_STEPS = (
    CloudStep(
        "https://myaccount.google.com/signinoptions/twosv",
        translatable("Turn on 2-Step Verification. Google Cloud lets no one in without it."),
        (
            translatable("Sign in with the Google account that owns your channel."),
            translatable("Press Turn on 2-Step Verification. If it is on already, this step is done."),
            translatable("Give your phone number, and type the code that Google sends you."),
        ),
        Sketch(
            "Google Account",
            translatable("2-Step Verification"),
            (
                SketchPart(Shape.FIELD, translatable("Google account"), 1, _YOUR_EMAIL),
                SketchPart(Shape.BUTTON, translatable("Turn on 2-Step Verification"), 2),
                SketchPart(Shape.FIELD, translatable("Phone number"), 3, "08x xxx xxxx"),
            ),
        ),
    ),
    CloudStep(
        f"{_CONSOLE}/projectcreate",
        translatable("Make a new project in Google Cloud, with any name."),
        (
            translatable("Sign in with your Google account. It is free, and needs no card."),
            translatable("Type a name, such as “My clips”, and press Create."),
            translatable("Choose the new project at the top of the page."),
        ),
        _console(
            "New Project",
            SketchPart(Shape.FIELD, "Project name", 2, PROJECT_NAME),
            SketchPart(Shape.FIELD, "Location", value="No organization"),
            SketchPart(Shape.BUTTON, "Create", 2),
            project_move=3,
        ),
        PROJECT_NAME,
    ),
    CloudStep(
        API_PAGE,
        translatable("Press Enable for the YouTube Data API."),
        (
            translatable("See that your new project is named at the top of the page."),
            translatable("Press Enable. If the button says Manage, this is done already."),
        ),
        _console("YouTube Data API v3", SketchPart(Shape.BUTTON, "Enable", 2), project_move=1),
    ),
    CloudStep(
        f"{_CONSOLE}/auth/overview",
        translatable("Press Get started, name your app, and choose the audience “External”."),
        (
            translatable("Press Get started. Type any app name, and choose your own email."),
            translatable("For Audience, choose External."),
            translatable("Type your email again, accept the policy, and press Create."),
        ),
        _console(
            "Overview",
            SketchPart(Shape.BUTTON, "Get started", 1),
            SketchPart(Shape.FIELD, "App name", 1, APP_NAME),
            SketchPart(Shape.CHOICE, "External", 2),
            SketchPart(Shape.FIELD, "Email addresses", 3, _YOUR_EMAIL),
            SketchPart(Shape.BUTTON, "Create", 3),
        ),
        APP_NAME,
    ),
    CloudStep(
        f"{_CONSOLE}/auth/scopes",
        translatable("Under Data Access, add the scope that ends in “youtube.force-ssl”."),
        (
            translatable("Press Add or remove scopes."),
            translatable("Copy the scope with the button below, paste it into the box, and add it."),
            translatable("Press Update, then Save."),
        ),
        _console(
            "Data Access",
            SketchPart(Shape.BUTTON, "Add or remove scopes", 1),
            SketchPart(Shape.FIELD, "", 2, "https://…/auth/youtube.force-ssl"),
            SketchPart(Shape.BUTTON, "Add to table", 2),
            SketchPart(Shape.BUTTON, "Update", 3),
            SketchPart(Shape.BUTTON, "Save", 3),
        ),
        _SCOPE,
    ),
    CloudStep(
        AUDIENCE_PAGE,
        translatable("Add yourself as a test user. Without this, Google says “Access blocked”."),
        (
            translatable("Under Test users, press Add users. Leave Publish app alone."),
            translatable("Type the email of the account that owns your channel."),
            translatable("Press Save. A test user signs in again every 7 days, and Clipferry reminds you."),
        ),
        _console(
            "Audience",
            SketchPart(Shape.TEXT, "Publishing status: Testing"),
            SketchPart(Shape.TEXT, "Test users"),
            SketchPart(Shape.BUTTON, "+ Add users", 1),
            SketchPart(Shape.FIELD, "", 2, _YOUR_EMAIL),
            SketchPart(Shape.BUTTON, "Save", 3),
        ),
    ),
    CloudStep(
        CLIENTS_PAGE,
        translatable("Create a client of type “Desktop app”, and press Download JSON at once."),
        (
            translatable("Press Create client, choose the type Desktop app, and press Create."),
            translatable("Press Download JSON before you close that box. Google offers it only once."),
        ),
        _console(
            "Clients",
            SketchPart(Shape.BUTTON, "+ Create client", 1),
            SketchPart(Shape.FIELD, "Application type", 1, "Desktop app"),
            SketchPart(Shape.BUTTON, "Create", 1),
            SketchPart(Shape.TEXT, "OAuth client created"),
            SketchPart(Shape.LINK, "Download JSON", 2),
        ),
    ),
)

SIGN_IN_MOVES = (
    translatable(
        "Sign in as the channel's owner, or choose its Brand Account. "
        "Staff who were invited in YouTube Studio cannot connect it."
    ),
    translatable(
        "If Google says that the app is not verified, press Continue or Advanced. The app is your own."
    ),
    translatable("Tick the box for YouTube, and press Continue."),
)
SIGN_IN_SKETCH = Sketch(
    "accounts.google.com",
    translatable("Sign in with Google"),
    (
        SketchPart(Shape.FIELD, translatable("Google account"), 1, _YOUR_EMAIL),
        SketchPart(Shape.TEXT, translatable("Google hasn't verified this app")),
        SketchPart(Shape.LINK, translatable("Continue, or Advanced"), 2),
        SketchPart(Shape.CHOICE, translatable("See, edit and delete your YouTube videos"), 3),
        SketchPart(Shape.BUTTON, translatable("Continue"), 3),
    ),
)

PUBLISHING_STEPS = (
    CloudStep(
        f"{_CONSOLE}/auth/branding",
        translatable("Under Branding, give Google the two pages' addresses."),
        (
            translatable("Paste the web address of index.html as the home page."),
            translatable("Paste the web address of privacy.html as the privacy policy."),
            translatable("Add their domain under Authorized domains, and press Save."),
        ),
        _console(
            "Branding",
            SketchPart(Shape.FIELD, "Home page", 1, "https://…/index.html"),
            SketchPart(Shape.FIELD, "Privacy policy", 2, "https://…/privacy.html"),
            SketchPart(Shape.FIELD, "Authorized domain", 3, "example.com"),
            SketchPart(Shape.BUTTON, "Save", 3),
        ),
    ),
    CloudStep(
        AUDIENCE_PAGE,
        translatable("Under Audience, press Publish app. Without it you must sign in again every 7 days."),
        (
            translatable("Press Publish app. This gives no one else access to your channel."),
            translatable("Press Confirm, and come back here to sign in again."),
        ),
        _console(
            "Audience",
            SketchPart(Shape.TEXT, "Publishing status: Testing"),
            SketchPart(Shape.BUTTON, "Publish app", 1),
            SketchPart(Shape.BUTTON, "Confirm", 2),
        ),
    ),
)
