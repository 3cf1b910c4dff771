"""`products tracking`."""

from clipferry.cli.console import Exit
from clipferry.cli.invocation import Invocation
from clipferry.domain.clips.tracking import TrackingCoverage, trial_link
from clipferry.domain.problems import Refusal
from clipferry.features.products.problems import TRACKING_WITHOUT_ID
from clipferry.features.products.service import ProductsService
from clipferry.features.settings.commands import SetSettings


def tracking(call: Invocation) -> Exit:
    console, _, wanted = call.console, call.console.words, call.arguments.switch
    service = call.app.service(ProductsService)
    affiliate_id, coverage = service.affiliate_id(), TrackingCoverage.of(service.all())
    if wanted == "on" and not affiliate_id:
        raise Refusal(TRACKING_WITHOUT_ID())
    if wanted:
        call.do(SetSettings(values={"shopee.tracked_links": wanted == "on"}))
    is_on = call.app.settings.shopee.tracked_links
    plain = next(iter(coverage.trackable.values()), None)
    trial = trial_link(plain, affiliate_id) if plain and affiliate_id else None

    console.say(
        _("Tracked links are on, for later products too. Queued and uploaded clips keep their links.")
        if is_on
        else _("Short links are published as they are, and do not tell which clip sells.")
    )
    console.say(
        _(
            "Products that can be tracked: {tracked} · That cannot: {untracked}",
            tracked=len(coverage.trackable),
            untracked=len(coverage.untrackable),
        )
    )
    if not affiliate_id:
        console.problems([TRACKING_WITHOUT_ID()])
    elif trial and not is_on:
        console.say(_("If this link opens the right product, run `clipferry products tracking on`:"))
        console.say(trial)
    console.answer(
        {
            "on": is_on,
            "affiliate_id": affiliate_id or None,
            "test_link": trial,
            "trackable": list(map(str, coverage.trackable)),
            "untrackable": list(map(str, coverage.untrackable)),
        }
    )
    return Exit.DONE
