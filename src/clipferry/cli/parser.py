"""The commands and their flags. A handler is named as "module.function", and imported only when run."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from clipferry import __version__
from clipferry.cli.team_parser import approval_commands, team_commands
from clipferry.domain.clips.fields import CLIP_FIELDS

# Said again here, since the domain's own come with pydantic. A test keeps them the same.
PRIVACIES = ("public", "unlisted", "private")
MAX_WORKERS = 10
EVENTS = ("uploaded", "failed", "needs_you")

_Translate = Callable[[str], str]
_AddCommand = Callable[[str, str, str], ArgumentParser]


def no_arguments() -> Namespace:
    """What a double click means. It needs no parser."""
    return Namespace(
        handler="window.open_window", practice=False, json=False, paths=(), hidden=False, data_folder=None
    )


def build_parser(_: _Translate) -> ArgumentParser:
    parser = ArgumentParser(
        prog="clipferry",
        description=_(
            "Uploads product videos to YouTube, each exactly once. With no command, opens the window."
        ),
    )
    parser.add_argument("--version", action="version", version=f"clipferry {__version__}")
    parser.add_argument(
        "--practice", action="store_true", help=_("use the practice channel and its own data")
    )
    parser.set_defaults(**vars(no_arguments()))
    command = _commands_of(parser, _, required=False)

    _open_flags(command("open", "window.open_window", _("open the window, or bring it to the front")), _)
    demo = command("demo", "demo.demo", _("try sample products on the practice channel"))
    demo.add_argument("--headless", action="store_true", help=_("upload them in the terminal"))
    _import_flags(command("check", "importing.check", _("show what would be uploaded, and every problem")), _)
    _import_flags(command("add", "importing.add", _("queue the clips that have no error")), _)
    _run_flags(command("run", "running.run", _("work the queue")), _)
    upload = command("upload", "importing.upload", _("add, then run"))
    _import_flags(upload, _)
    _run_flags(upload, _)
    _queue_commands(command, _)
    _edit_commands(command, _)
    _product_commands(command, _)
    _account_commands(command("account", "", _("connect and disconnect channels")), _)
    command("quota", "maintenance.quota", _("show today's quota, and when it resets"))
    _doctor_flags(command("doctor", "doctor.doctor", _("check the sign-in, and say what to mend")), _)
    _result_commands(command, _)
    _team_commands(command, _)
    _automation_commands(command, _)
    _upkeep_commands(command, _)
    return parser


def _commands_of(parser: ArgumentParser, _: _Translate, *, required: bool = True) -> _AddCommand:
    commands = parser.add_subparsers(metavar="COMMAND", required=required)

    def add(name: str, handler: str, summary: str) -> ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary)
        if handler:
            command.set_defaults(handler=handler)
            command.add_argument("--json", action="store_true", help=_("print one JSON object"))
        return command

    return add


def _open_flags(command: ArgumentParser, _: _Translate) -> None:
    command.add_argument("paths", nargs="*", type=_path, metavar="PATH", help=_("folders, or single videos"))
    command.add_argument("--hidden", action="store_true", help=_("start in the tray"))
    command.add_argument("--data-folder", type=_path, metavar="DIR", help=_("in place of CLIPFERRY_HOME"))


def _import_flags(command: ArgumentParser, _: _Translate) -> None:
    command.add_argument("paths", nargs="+", type=_path, metavar="PATH", help=_("folders, or single videos"))
    command.add_argument("--channel", metavar="ID", help=_("the channel to upload to"))
    also = _("upload to this channel too; may be repeated")
    command.add_argument("--also-channel", action="append", default=[], metavar="ID", help=also)
    command.add_argument("--template", metavar="NAME", help=_("the template for titles and descriptions"))
    command.add_argument("--privacy", type=str.lower, choices=PRIVACIES)
    command.add_argument(
        "--mix-products", action="store_true", help=_("let products take turns in the schedule")
    )
    command.add_argument(
        "--again", action="store_true", help=_("upload even clips that are on the channel already")
    )


def _workers_flag(command: ArgumentParser, _: _Translate) -> None:
    workers: dict[str, Any] = {"type": int, "choices": range(1, MAX_WORKERS + 1), "metavar": "N"}
    command.add_argument("--workers", **workers, help=_("how many clips to send at once, from 1 to 10"))


def _run_flags(command: ArgumentParser, _: _Translate) -> None:
    _workers_flag(command, _)
    command.add_argument("--wait", action="store_true", help=_("stay through long waits, and for new clips"))


def _queue_commands(command: _AddCommand, _: _Translate) -> None:
    tasks = command("tasks", "tasks.tasks", _("list the queue, and what became of each clip"))
    tasks.add_argument("--out", type=_path, metavar="FILE", help=_("write it as .csv"))
    for name, summary in (
        ("pause", _("pause clips")),
        ("resume", _("go on with paused clips")),
        ("cancel", _("cancel clips")),
        ("retry", _("try failed or held clips again")),
        ("front", _("send these clips before the others")),
        ("delete", _("take clips off the queue; videos stay on the channel")),
    ):
        targets = command(name, f"queue.{name}", summary).add_mutually_exclusive_group(required=True)
        targets.add_argument(
            "ids", nargs="*", default=[], metavar="ID", help=_("a clip's or a batch's id, or its start")
        )
        targets.add_argument("--all", action="store_true")

    review = command("review", "queue.review", _("say whether a clip in doubt is on the channel"))
    review.add_argument("id", metavar="ID")
    verdict = review.add_mutually_exclusive_group(required=True)
    verdict.add_argument(
        "--there", nargs="?", const="", metavar="LINK", help=_("it is on the channel, at this link")
    )
    verdict.add_argument("--send-again", action="store_true", help=_("it is not on the channel"))

    relink = command("relink", "queue.relink", _("show where the clips of a moved folder are now"))
    relink.add_argument("folder", type=_path, metavar="FOLDER")


def _edit_commands(command: _AddCommand, _: _Translate) -> None:
    edit = command("edit", "editing.edit", _("change clips; untouched fields stay as they are"))
    edit.add_argument("ids", nargs="+", metavar="ID")
    special: dict[str, dict[str, Any]] = {
        "privacy": {"type": str.lower, "choices": PRIVACIES},
        "publish_at": {"type": _time, "help": _("such as “2030-01-05 18:00”")},
    }
    for name, field in CLIP_FIELDS.items():
        flag = "--" + field.short_name.replace("_", "-")
        edit.add_argument(flag, dest=name, metavar=field.metavar, **special.get(name, {}))
    days = _("move publish times by so many days, or earlier with a minus sign")
    edit.add_argument("--shift-days", type=int, metavar="N", help=days)
    edit.add_argument("--replace", nargs=2, metavar=("OLD", "NEW"), help=_("in titles and descriptions"))
    edit.add_argument(
        "--preview", action="store_true", help=_("show the changes and their cost, and make none")
    )
    edit.add_argument(
        "--also-products", action="store_true", help=_("with --replace: change the products too")
    )
    undo = command("undo", "editing.undo", _("take back an edit, or the latest one"))
    undo.add_argument("id", nargs="?", metavar="ID")


def _product_commands(command: _AddCommand, _: _Translate) -> None:
    products = _commands_of(command("products", "", _("make product folders, and their page of links")), _)
    sheet = products("import", "products.import_links", _("make or update folders from a Shopee link export"))
    sheet.add_argument("file", type=_path, metavar="FILE")
    sheet.add_argument("--into", type=_path, metavar="DIR", required=True)
    paste = products("add", "products.add", _("make or find a product for each link in pasted text"))
    paste.add_argument(
        "texts", nargs="+", metavar="TEXT", help=_("Shopee's share text; - reads standard input")
    )
    paste.add_argument("--into", type=_path, metavar="DIR", required=True)
    assign = products(
        "assign", "assigning.assign", _("make videos the clips of one product, and of no other")
    )
    assign.add_argument("videos", type=_path, nargs="+", metavar="VIDEO")
    assign.add_argument("--to", type=_path, metavar="FOLDER", required=True, help=_("the product's folder"))
    unassign = products("unassign", "assigning.unassign", _("take videos out of their product"))
    unassign.add_argument("videos", type=_path, nargs="+", metavar="VIDEO")
    tracking = products("tracking", "tracking.tracking", _("test tracked links, and switch them on or off"))
    tracking.add_argument("switch", nargs="?", choices=("on", "off"))
    page = products("page", "link_page.export_file", _("write the numbered page of all products' links"))
    page.add_argument("file", type=_path, metavar="FILE")
    site = products(
        "site", "link_page.save_folder", _("save that page with pictures, as a folder for a web host")
    )
    site.add_argument("folder", type=_path, nargs="?", metavar="DIR", help=_("by default, where it last was"))
    site.add_argument("--channel", metavar="ID", help=_("the channel whose page it is"))
    site.add_argument("--title", metavar="TEXT", help=_("the page's heading"))
    site.add_argument("--address", metavar="URL", help=_("where the page is online"))
    site.add_argument("--check", action="store_true", help=_("only say whether the saved page is up to date"))

    templates = _commands_of(command("templates", "", _("list, import or export templates")), _)
    templates("list", "templates.list_templates", _("list them"))
    for action, summary in (
        ("import", _("read them from a JSON file")),
        ("export", _("write yours to a JSON file")),
    ):
        templates(action, f"templates.{action}_templates", summary).add_argument(
            "file", type=_path, metavar="FILE"
        )

    watch = _commands_of(command("watch", "", _("queue new clips by themselves, while Clipferry runs")), _)
    watch("list", "watching.list_folders", _("list them"))
    add = watch("add", "watching.add", _("watch a folder"))
    add.add_argument("folder", type=_path, metavar="FOLDER")
    add.add_argument("--channel", metavar="ID", help=_("the channel to upload to"))
    add.add_argument("--privacy", type=str.lower, choices=PRIVACIES)
    remove = watch("remove", "watching.remove", _("stop watching a folder"))
    remove.add_argument("folder", type=_path, metavar="FOLDER")

    match = command("match", "watching.match", _("find clips that another tool has uploaded already"))
    match.add_argument("paths", nargs="+", type=_path, metavar="PATH")
    match.add_argument("--channel", metavar="ID")
    match.add_argument("--mark", action="store_true", help=_("mark the sure matches as uploaded"))


def _doctor_flags(doctor: ArgumentParser, _: _Translate) -> None:
    trial = _("also send a tiny private clip and delete it again, which spends one upload of the quota")
    doctor.add_argument("--upload", action="store_true", help=trial)
    doctor.add_argument("--channel", metavar="ID", help=_("the channel to upload to"))


def _account_commands(parser: ArgumentParser, _: _Translate) -> None:
    command = _commands_of(parser, _)
    setup = command("setup", "accounts.setup", _("store your client_secret.json"))
    setup.add_argument("file", type=_path, metavar="FILE")
    login = command("login", "accounts.login", _("connect a channel"))
    login.add_argument("--no-browser", action="store_true", help=_("print the sign-in address, and wait"))
    confirm = _("confirm that the channel has YouTube's advanced features")
    command("advanced-features", "channel_setup.confirm_advanced_features", confirm).add_argument(
        "id", metavar="ID"
    )
    pages = command(
        "pages", "channel_setup.write_pages", _("write the home page and privacy policy that Google asks for")
    )
    pages.add_argument("folder", type=_path, metavar="DIR")
    pages.add_argument("--name", required=True, help=_("Your app's name, as at Google"))
    pages.add_argument("--email", required=True, help=_("A contact email, which the pages show"))
    published = _("say that your Google app is published, so sign-ins outlast 7 days")
    command("published", "channel_setup.mark_published", published)
    command("list", "accounts.list_accounts", _("list the connected channels"))
    command("switch", "accounts.switch", _("choose the channel for new clips")).add_argument(
        "id", metavar="ID"
    )
    command("logout", "accounts.logout", _("disconnect a channel, and revoke the access")).add_argument(
        "id", metavar="ID"
    )


def _period_flags(report: ArgumentParser, _: _Translate) -> None:
    report.add_argument("--period", choices=["day", "week", "month"], default="week")
    back: dict[str, Any] = {"type": _periods_back, "default": 0, "metavar": "N"}
    report.add_argument("--back", **back, help=_("go back so many periods: 1 is the last whole one"))


def _team_commands(command: _AddCommand, _: _Translate) -> None:
    team = _commands_of(command("team", "", _("share one queue with a team")), _)
    team_commands(team, _)
    _period_flags(team("report", "team.report", _("each person's work, and each client's results")), _)
    approval_commands(command, _)


def _result_commands(command: _AddCommand, _: _Translate) -> None:
    report = command("report", "reports.report", _("a summary, and a row for each clip"))
    _period_flags(report, _)
    report.add_argument("--channel", metavar="ID")
    report.add_argument("--out", type=_path, metavar="FILE", help=_("write it as .csv or .pdf"))

    earnings = command("earnings", "earnings.earnings", _("show the commission for each clip and product"))
    earnings.add_argument("--from", dest="first_day", type=_day, metavar="DATE", help=_("the first day"))
    earnings.add_argument("--to", dest="last_day", type=_day, metavar="DATE", help=_("the last day"))
    earnings.add_argument("--channel", metavar="ID")
    earnings.add_argument("--out", type=_path, metavar="FILE", help=_("write it as .csv or .pdf"))
    action = _commands_of(earnings, _, required=False)
    read = action("import", "earnings.import_report", _("read a Shopee conversion report"))
    read.add_argument("file", type=_path, metavar="FILE")


def _automation_commands(command: _AddCommand, _: _Translate) -> None:
    serve = command("serve", "serve.serve", _("work the queue with no window, and offer an HTTP API"))
    serve.add_argument("--host", default="127.0.0.1", metavar="H")
    serve.add_argument("--port", type=_port, default=8750, metavar="N")
    _workers_flag(serve, _)
    serve.set_defaults(wait=True)
    token = _commands_of(serve, _, required=False)("token", "serve.show_token", _("print the API's token"))
    token.add_argument("--new", action="store_true", help=_("replace it; the old one stops working"))

    webhook = _commands_of(command("webhook", "", _("tell another program what becomes of clips")), _)
    webhook("list", "webhooks.list_webhooks", _("list them"))
    add = webhook("add", "webhooks.add", _("add one, and show its secret"))
    add.add_argument("url", metavar="URL")
    add.add_argument("--events", nargs="+", choices=EVENTS, default=EVENTS)
    for action, summary in (("test", _("send it a test message")), ("remove", _("remove one"))):
        webhook(action, f"webhooks.{action}", summary).add_argument("id", metavar="ID")


def _upkeep_commands(command: _AddCommand, _: _Translate) -> None:
    log = command("log", "log.show", _("show the newest lines of the log"))
    log.add_argument("text", nargs="?", default="", metavar="TEXT", help=_("only lines that hold this"))
    support = command("support-file", "support.save", _("save the log and settings, with no secrets"))
    support.add_argument("file", type=_path, metavar="FILE")

    update = _commands_of(command("update", "updates.check", _("look for a new version")), _, required=False)
    update("check", "updates.check", _("look for a new version"))
    update("install", "updates.install", _("download the new version, and install it"))
    update("try", "updates.try_out", _("start unseen and upload nothing, to see that this version works"))

    settings = _commands_of(command("settings", "", _("read or change a setting")), _)
    settings("get", "maintenance.get_setting", _("print a setting, or all of them")).add_argument(
        "key", nargs="?", metavar="KEY"
    )
    change = settings("set", "maintenance.set_setting", _("change a setting"))
    change.add_argument("key", metavar="KEY")
    change.add_argument("value", metavar="VALUE")
    settings("restore", "maintenance.restore_settings", _("go back to the last good settings"))
    settings("reset", "maintenance.reset_settings", _("go back to the default settings"))

    backup = _commands_of(command("backup", "", _("back up or restore the queue")), _)
    backup("list", "maintenance.list_backups", _("list the backups, the newest first"))
    backup("create", "maintenance.create_backup", _("make a backup now"))
    backup("restore", "maintenance.restore", _("go back to a backup")).add_argument(
        "file", type=_path, metavar="FILE"
    )

    export = backup("export", "backup_file.export", _("save one file for a new computer, with no secrets"))
    export.add_argument("file", type=_path, metavar="FILE")
    bring_in = backup("import", "backup_file.bring_in", _("bring in such a file, and find its folders"))
    bring_in.add_argument("file", type=_path, metavar="FILE")
    places: dict[str, Any] = {"type": _path, "action": "append", "default": [], "metavar": "DIR"}
    bring_in.add_argument("--folders", **places, help=_("where the product folders are; may be repeated"))

    letters = _commands_of(command("dead-letters", "", _("see commands that crashed")), _)
    letters("list", "maintenance.list_dead_letters", _("list them"))
    for action, summary in (("replay", _("carry one out again")), ("discard", _("forget one"))):
        settle = letters(action, "maintenance.settle_dead_letter", summary)
        settle.add_argument("id", metavar="ID")
        settle.set_defaults(action=action)


def _path(text: str) -> Path:
    # An empty argument, from an unset variable in a script, must not stand for the current folder.
    if not text:
        raise ArgumentTypeError("''")
    return Path(text).absolute()


def _time(text: str) -> object:
    # It loads pydantic, which `--help` does without.
    from clipferry.intake.values import parse_time

    try:
        return parse_time(text)
    except ValueError:
        raise ArgumentTypeError(f"{text!r} ≠ 2030-01-05 18:00") from None


def _day(text: str) -> object:
    from clipferry.intake.values import parse_time

    with suppress(ValueError):
        if 2000 <= (day := parse_time(text).date()).year <= 2200:
            return day
    raise ArgumentTypeError(f"{text!r} ≠ 2030-01-05")


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) < 2**16):
        raise ArgumentTypeError("0-65535")
    return int(text)


def _periods_back(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 3):
        raise ArgumentTypeError("0-999")
    return int(text)
