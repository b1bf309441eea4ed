"""Shows all background work on one page: what is degraded, waiting or failing."""

from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.utils.html import format_html
from django.utils.module_loading import import_string
from django.utils.translation import gettext_lazy as _

from salad_league.clubs.jobs import failures
from salad_league.clubs.jobs.models import Setback
from salad_league.clubs.jobs.queries import Backlog
from salad_league.core.web import health
from salad_league.core.web.admin import ReadOnlyAdmin, action, admin_url


@admin.register(Setback)
class SetbackAdmin(ReadOnlyAdmin[Setback]):
    change_list_template = "admin/background_work.html"
    list_display = ["job", "row", "attempts", "error", "since", "retry_at"]
    fields = ["job", "row", "attempts", "error", "since", "retry_at"]
    actions = [action("retry_now", failures.retry_now, _("Try again now"))]

    @admin.display(description=_("row"), ordering="subject")
    def row(self, setback: Setback) -> str:
        label, _colon, pk = setback.subject.partition(":")
        for model in filter(self.admin_site.is_registered, apps.get_models()):
            if model._meta.label_lower == label:
                url = admin_url(model, "change", pk)
                return format_html('<a href="{}">{} #{}</a>', url, model._meta.verbose_name, pk)
        return setback.subject

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        backlogs = [backlog for name in settings.BACKLOGS for backlog in import_string(name)()]
        context = {
            "title": _("Background work"),
            "faults": health.degraded().values(),
            "backlogs": [(each.label, each.rows.count(), self._link(each)) for each in backlogs],
        }
        return super().changelist_view(request, context)

    def _link(self, backlog: Backlog) -> str:
        if not self.admin_site.is_registered(model := backlog.rows.model):
            return ""
        return f"{admin_url(model, 'changelist')}?{backlog.query}"
