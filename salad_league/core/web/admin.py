"""Provides the bases of every admin page: read-only, unless a service does the writing."""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any, Protocol, TypeVar

from django import forms
from django.apps import apps
from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.utils import get_fields_from_path, lookup_spawns_duplicates
from django.db.models import Field, Model, Q, QuerySet
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.text import smart_split
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from salad_league.core.errors import Refusal
from salad_league.core.text import name_key, name_pattern
from salad_league.core.web.forms import refusals_as_messages, refusals_into

MAX_SEARCH_LENGTH = 200
M = TypeVar("M", bound=Model)
Values = dict[str, Any]


class Service(Protocol):
    def __call__(self, row: Any, /, *, by: Any) -> object: ...


def action(name: str, service: Service, description: StrOrPromise) -> Callable[..., None]:
    """Makes an action that hands each selected row to a service. A refusal stops only its row."""

    @admin.action(description=description)
    def run(page: admin.ModelAdmin[M], request: HttpRequest, rows: QuerySet[M]) -> None:
        done = 0
        for row in rows:
            try:
                service(row, by=request.user)
                done += 1
            except Refusal as refusal:
                messages.error(request, f"{row}: {refusal.message}")
        if done:
            message = ngettext(
                "%(action)s: done for %(count)d row.", "%(action)s: done for %(count)d rows.", done
            )
            messages.success(request, message % {"action": description, "count": done})

    run.__name__ = name
    return run


def link_to(path: str, description: StrOrPromise) -> Callable[[Model], str]:
    """Makes a column that links to the related row at the end of `path`."""

    @admin.display(description=description, ordering=path)
    def column(row: Any) -> str:
        for name in path.split("__"):
            if (row := getattr(row, name)) is None:
                return admin.site.empty_value_display
        return format_html('<a href="{}">{}</a>', admin_url(type(row), "change", row.pk), row)

    column.__name__ = f"link_to_{path}"
    return column


def admin_url(model: type[Model], view: str, *arguments: object) -> str:
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=arguments)


class ScopeFilter(admin.RelatedFieldListFilter):
    """Shows only the row that a link has chosen, where Django's filter would list them all."""

    def has_output(self) -> bool:
        return bool(self.lookup_val)

    def field_choices(
        self, field: Field[Any, Any], request: HttpRequest, model_admin: admin.ModelAdmin[Any]
    ) -> list[Any]:
        if (chosen := request.GET.get(self.lookup_kwarg)) is None:
            return []
        try:
            return list(field.get_choices(include_blank=False, limit_choices_to={"pk": chosen}))
        except ValueError as mistake:
            raise IncorrectLookupParameters(mistake) from None


class ReadOnlyInline(admin.TabularInline[M, Any]):
    template = "admin/read_only_inline.html"
    select_related: Sequence[str] = ()

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        rows = super().get_queryset(request)
        return rows.select_related(*self.select_related) if self.select_related else rows

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> Any:
        return self.fields

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission


class ReadOnlyAdmin(admin.ModelAdmin[M]):
    """Shows rows without editing. `scopes` are relations that narrow the list and link to it."""

    scopes: Sequence[str] = ()
    change_form_template = "admin/linked_change_form.html"
    ordering = ["-pk"]
    show_facets = admin.ShowFacets.NEVER

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return False

    def get_queryset(self, request: HttpRequest) -> QuerySet[M]:
        """Leaves out the rows of hidden clubs, by the first scope that leads to a club."""
        rows, clubs = super().get_queryset(request), apps.get_model("clubs", "Club")
        hidden = clubs._base_manager.exclude(pk__in=clubs._default_manager.all())
        for scope in self.scopes:
            model = get_fields_from_path(self.model, scope)[-1].related_model
            if model is clubs or hasattr(model, "club"):
                path = scope if model is clubs else f"{scope}__club"
                return rows.exclude(**{f"{path}__in": hidden})
        return rows

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        return [*((scope, ScopeFilter) for scope in self.scopes), *self.list_filter]

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[M], search_term: str
    ) -> tuple[QuerySet[M], bool]:
        """Searches as Django does, with names folded as they are on every other page."""
        fields = self.get_search_fields(request)
        words = [word.strip('"') for word in smart_split(search_term[:MAX_SEARCH_LENGTH])]
        wanted = Q()
        for word in filter(name_key, words):
            found = Q()
            for field in fields:
                if field.startswith("="):
                    found |= Q((f"{field[1:]}__iexact", word))
                else:
                    found |= Q((f"{field}__icontains", word))
                    found |= Q((f"{field}__regex", name_pattern(word)))
            wanted &= found
        repeats = any(lookup_spawns_duplicates(self.opts, field.lstrip("=")) for field in fields)
        return queryset.filter(wanted), repeats and bool(wanted)

    def get_inlines(self, request: HttpRequest, obj: M | None) -> list[Any]:
        """Shows inlines only for reading, so that a form neither posts nor saves them."""
        return list(self.inlines) if obj and request.method != "POST" else []

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if row := context["original"]:
            context["related_lists"] = self._related_lists(row)
        return super().render_change_form(request, context, *args, **kwargs)

    def _related_lists(self, row: M) -> list[tuple[StrOrPromise | None, str]]:
        # Found and not named, since a club's page may not import the apps above it.
        site = self.admin_site
        return [
            (
                model._meta.verbose_name_plural,
                f"{admin_url(model, 'changelist')}?{scope}__id__exact={row.pk}",
            )
            for model in filter(site.is_registered, apps.get_models())
            for scope in getattr(site.get_model_admin(model), "scopes", ())
            if get_fields_from_path(model, scope)[-1].related_model is self.model
        ]


class ServiceAdmin(ReadOnlyAdmin[M]):
    """Writes through services. Define `create`, `update` or `remove` to allow that write."""

    add_fields: Sequence[str] = ()  # what the add page asks, if it differs from `fields`

    def create(self, values: Values, by: Any) -> M:
        raise NotImplementedError

    def update(self, row: M, changes: Values, by: Any) -> None:
        raise NotImplementedError

    def remove(self, row: M, by: Any) -> None:
        raise NotImplementedError

    def has_add_permission(self, request: HttpRequest) -> bool:
        return type(self).create is not ServiceAdmin.create

    def has_change_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return type(self).update is not ServiceAdmin.update

    def has_delete_permission(self, request: HttpRequest, obj: M | None = None) -> bool:
        return type(self).remove is not ServiceAdmin.remove

    def get_fields(self, request: HttpRequest, obj: M | None = None) -> Any:
        return self.add_fields if self.add_fields and not obj else self.fields

    def get_readonly_fields(self, request: HttpRequest, obj: M | None = None) -> Any:
        return self.readonly_fields if obj else ()

    def get_changeform_initial_data(self, request: HttpRequest) -> dict[str, Any]:
        """Preselects the club when a row is added from that club's list."""
        filters = QueryDict(request.GET.get("_changelist_filters"))
        return {scope: filters.get(f"{scope}__id__exact") for scope in self.scopes}

    def save_model(self, request: HttpRequest, obj: M, form: Any, change: bool) -> None:
        if change:
            # The form has written on `obj`, and a service needs the row as it is stored.
            stored = self.model._default_manager.get(pk=obj.pk)
            changes = {name: form.cleaned_data[name] for name in form.changed_data}
            self.update(stored, changes, request.user)
        else:
            obj.pk = self.create(dict(form.cleaned_data), request.user).pk
        obj.refresh_from_db()

    def delete_model(self, request: HttpRequest, obj: M) -> None:
        self.remove(obj, request.user)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Leaves it to the service, and not to other rows' admins, what may go with a row."""
        listed, counts, _permissions, protected = super().get_deleted_objects(objs, request)
        return listed, counts, set(), protected

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return super().changeform_view(request, *args, **kwargs)
        except Refusal as refusal:
            # All is rolled back. Post again to a form that fails, so it keeps what was typed.
            page = copy(self)
            page.form = _refusing(self.form, refusal)
            return admin.ModelAdmin.changeform_view(page, request, *args, **kwargs)

    def delete_view(
        self, request: HttpRequest, object_id: str, extra_context: Any = None
    ) -> HttpResponse:
        with refusals_as_messages(request):
            return super().delete_view(request, object_id, extra_context)
        return redirect(admin_url(self.model, "change", object_id))


def _refusing(base: type[forms.ModelForm[M]], refusal: Refusal) -> type[forms.ModelForm[M]]:
    def clean(form: forms.ModelForm[M]) -> None:
        with refusals_into(form):
            raise refusal

    return type(base.__name__, (base,), {"clean": clean})
