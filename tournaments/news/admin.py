from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from salad_league.accounts.models import User
from salad_league.core.web.admin import ReadOnlyInline, ServiceAdmin, Values, link_to
from tournaments.models import PhoneCall, Post
from tournaments.news import services


class PhoneCallInline(ReadOnlyInline[PhoneCall]):
    model = PhoneCall
    fields = ["player"]
    select_related = ["player"]


@admin.register(Post)
class PostAdmin(ServiceAdmin[Post]):
    list_display = ["subject", link_to("club", _("club")), "letters", "created_at"]
    list_select_related = ["club"]
    scopes = ["club"]
    search_fields = ["subject", "club__name"]
    add_fields = ["club", "subject", "text"]
    fields = [*add_fields, "season", "group", "with_lapsed", "letters", "created_at"]
    readonly_fields = [*add_fields, "season", "group", "with_lapsed", "letters", "created_at"]
    raw_id_fields = ["club"]
    inlines = [PhoneCallInline]

    def create(self, values: Values, by: User) -> Post:
        return services.publish(**values, by=by)

    def remove(self, row: Post, by: User) -> None:
        services.take_down(row, by=by)
