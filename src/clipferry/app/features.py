"""The one table of features. Each is loaded when one of its commands comes, or when the workers start."""

from pkgutil import resolve_name
from typing import NamedTuple

from clipferry.features.services import Service


class Feature(NamedTuple):
    service: str
    """Its class in `features/NAME/service.py`, as "NAME:Class"."""
    commands: tuple[str, ...] = ()
    """How the types of its commands begin, after "command.". The longest match wins."""
    runs_with_workers: bool = False
    """It listens to the workers, or has a periodic task."""

    def load(self) -> type[Service]:
        name, _, kind = self.service.partition(":")
        loaded: type[Service] = resolve_name(f"clipferry.features.{name}.service:{kind}")
        return loaded


FEATURES = (
    Feature("accounts:AccountsService", ("account.", "welcome."), runs_with_workers=True),
    Feature("dashboard:DashboardService", runs_with_workers=True),
    Feature("earnings:EarningsService", ("earnings.",), runs_with_workers=True),
    Feature("editing:EditingService", ("edit.", "task.edit")),
    Feature("link_page:LinkPageService", ("link_page.", "product.page")),
    Feature("products:ProductsService", ("product.",)),
    Feature("queueing:QueueingService", ("upload.", "task.")),
    Feature("recovery:RecoveryService", ("backup.", "notice.", "dead_letter.")),
    Feature("reports:ReportsService"),
    Feature("scheduling:SchedulingService", ("preset.",)),
    Feature("settings:SettingsService", ("settings.", "workers.")),
    Feature("team:TeamService", ("team.", "drive.")),
    Feature("templates:TemplatesService", ("template.", "account.affiliate_id")),
    Feature("trial_upload:TrialUploadService", ("trial.",), runs_with_workers=True),
    Feature("watching:WatchingService", ("watch.", "stale.", "match."), runs_with_workers=True),
    Feature("webhooks:WebhooksService", ("webhook.",), runs_with_workers=True),
)


def feature_for(command_type: str) -> Feature | None:
    owners = {start: feature for feature in FEATURES for start in feature.commands}
    matching = (start for start in owners if command_type.startswith(f"command.{start}"))
    return owners.get(max(matching, key=len, default=""))
