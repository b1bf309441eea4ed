from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.clubs.mail.models import CalendarLink, Contact, Letter, Mailbox
from salad_league.clubs.mail.services import calendar_links, contacts, outbox
from salad_league.core.web.admin import ReadOnlyAdmin, ServiceAdmin, Values, action, link_to


class TroubleFilter(admin.SimpleListFilter):
    title = _("errors")
    parameter_name = "errors"

    def lookups(self, request: HttpRequest, model_admin: object) -> list[tuple[str, str]]:
        return [("yes", str(_("Failed or being retried")))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Letter]) -> QuerySet[Letter]:
        return queryset.exclude(error="") if self.value() else queryset


@admin.register(Letter)
class LetterAdmin(ReadOnlyAdmin[Letter]):
    list_display = ["subject", "to", "kind", "status", "attempts", "error", "created_at"]
    scopes = ["mailbox__club", "player"]
    list_filter = [TroubleFilter, "status", "kind"]
    search_fields = ["to", "subject", "=public_id"]
    fields = ["subject", "to", "player", "account", "mailbox", "kind", "status", "attempts"]
    fields += ["error", "created_at", "due_at", "expires_at", "body", "public_id"]
    actions = [action("retry", outbox.retry, _("Send again"))]


@admin.register(Mailbox)
class MailboxAdmin(ReadOnlyAdmin[Mailbox]):
    list_display = ["public_id", link_to("club", _("club")), "stopped"]
    list_select_related = ["club"]
    scopes = ["club"]
    list_filter = ["stopped"]
    search_fields = ["=public_id", "=letters__to"]
    fields = ["public_id", "club", "stopped", "confirmed"]


@admin.register(Contact)
class ContactAdmin(ServiceAdmin[Contact]):
    list_display = ["__str__", link_to("player__club", _("club")), "email", "phone", "wants_mail"]
    list_select_related = ["player__club"]
    scopes = ["player__club", "player"]
    search_fields = ["player__name", "email", "phone"]
    fields = ["player", "email", "phone", "wants_mail", "shared_with_table"]
    readonly_fields = ["player", "wants_mail", "shared_with_table"]

    def update(self, row: Contact, changes: Values, by: User) -> None:
        contacts.keep_contact(row.player, by=by, **changes)


@admin.register(CalendarLink)
class CalendarLinkAdmin(ServiceAdmin[CalendarLink]):
    list_display = ["__str__", link_to("club", _("club")), "created_at"]
    list_select_related = ["club", "user", "link__player"]
    scopes = ["club", "user"]
    search_fields = ["user__email", "link__player__name"]
    fields = ["club", "user", "link", "created_at"]

    def remove(self, row: CalendarLink, by: User) -> None:
        calendar_links.revoke(row, by=by)
