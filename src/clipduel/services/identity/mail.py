"""Sends e-mail through the SMTP server of the settings."""

import smtplib
import ssl
from email.message import EmailMessage
from email.utils import formatdate, make_msgid
from urllib.parse import urlsplit

from clipduel.rules.settings import Settings

_TIMEOUT_SECONDS = 30


def send(settings: Settings, recipient: str, subject: str, text: str) -> None:
    message, site_host = EmailMessage(), urlsplit(settings.public_url).hostname
    message["From"], message["To"], message["Subject"] = settings.smtp_sender, recipient, subject
    message["Date"], message["Message-ID"] = formatdate(), make_msgid(domain=site_host)
    message["Auto-Submitted"] = "auto-generated"
    message.set_content(text, cte="base64")
    server, tls = (settings.smtp_host, settings.smtp_port, site_host), ssl.create_default_context()
    with (
        smtplib.SMTP_SSL(*server, timeout=_TIMEOUT_SECONDS, context=tls)
        if settings.smtp_security == "tls"
        else smtplib.SMTP(*server, timeout=_TIMEOUT_SECONDS)
    ) as smtp:
        if settings.smtp_security == "starttls":
            smtp.starttls(context=tls)
        if settings.smtp_username:
            smtp.login(settings.smtp_username, settings.smtp_password.get_secret_value())
        smtp.send_message(message, to_addrs=[recipient])
