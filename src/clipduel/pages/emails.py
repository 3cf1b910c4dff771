"""The site's e-mails, each in its reader's language."""

from datetime import UTC

from clipduel.pages.localization import Localizer
from clipduel.services.identity import mail, recovery
from clipduel.services.site import Site


def send_reset_link(site: Site, reset_id: int) -> None:
    """The job `reset_email`. If the SMTP server fails, it is tried again until the link would expire."""
    if (found := recovery.email_link(site, reset_id)) is None:
        return
    account, reset = found
    words, seconds = Localizer(account.language, UTC), reset.expires_at - site.clock.now()
    paragraphs = (
        words.gettext("To choose a new password for {name}, open this link:", name=account.username),
        # Never the request's Host header, which a stranger could point at a site of their own.
        site.settings.public_url.rstrip("/") + reset.path,
        words.gettext("It works once, within {span}.", span=words.span(seconds)),
        words.gettext("If you did not ask for it, do nothing: your password stays as it is."),
    )
    subject = words.gettext("Reset your Clipduel password")
    mail.send(site.settings, account.email, subject, "\n\n".join(paragraphs))
