"""Sends allauth's letters through the outbox, so that they wait for a mail server that is down."""

from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from django.utils import translation

from salad_league.accounts.adapter import AccountAdapter
from salad_league.accounts.models import User
from salad_league.clubs.mail.services import outbox
from salad_league.core.addresses import site_url
from salad_league.core.web.languages import current_language


class OutboxAdapter(AccountAdapter):
    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Queues mail only to an account, in its language: anyone can ask for a code or a reset."""
        account = context.get("user") or User.objects.filter(email=email.lower()).first()
        if account is None:
            return
        site = SimpleNamespace(name="Salad League", domain=urlsplit(site_url()).netloc)
        with translation.override(account.language or current_language()):
            context = {**context, "email": email, "current_site": site}
            written = self.render_mail(template_prefix, email, context)
            outbox.post_to_account(account, email, written.subject, written.body)
