from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from salad_league.core.web.admin import ReadOnlyAdmin, link_to
from tournaments.models import Export


@admin.register(Export)
class ExportAdmin(ReadOnlyAdmin[Export]):
    list_display = ["__str__", link_to("club", _("club")), "is_ready", "created_at"]
    list_select_related = ["club"]
    scopes = ["club"]
    list_filter = ["is_ready"]
    search_fields = ["club__name"]
    fields = ["club", "kind", "is_ready", "file_name", "created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Export]:
        return super().get_queryset(request).defer("data")
