from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from salad_league.core.web.admin import ReadOnlyAdmin, link_to
from tournaments.models import GuestContact, Mailing, Message


@admin.register(GuestContact)
class GuestContactAdmin(ReadOnlyAdmin[GuestContact]):
    list_display = ["__str__", link_to("entry__tournament", _("tournament")), "email", "phone"]
    list_select_related = ["entry__player", "entry__tournament"]
    scopes = ["entry__tournament"]
    list_filter = ["confirmed"]
    search_fields = ["entry__player__name", "email", "phone"]
    fields = ["entry", "email", "confirmed", "phone"]


@admin.register(Message)
class MessageAdmin(ReadOnlyAdmin[Message]):
    list_display = ["subject", link_to("tournament", _("tournament")), "letters", "created_at"]
    list_select_related = ["tournament"]
    scopes = ["tournament__club", "tournament"]
    search_fields = ["subject", "tournament__name"]
    fields = ["tournament", "subject", "text", "letters", "created_at"]


@admin.register(Mailing)
class MailingAdmin(ReadOnlyAdmin[Mailing]):
    list_display = ["__str__", link_to("club", _("club"))]
    list_select_related = ["club", "post", "message", "results"]
    scopes = ["club"]
    search_fields = ["post__subject", "message__subject", "results__name"]
    fields = ["club", "post", "message", "results"]
