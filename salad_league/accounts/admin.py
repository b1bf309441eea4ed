"""Sets up the admin site itself, and its page of users."""

from typing import Any

from allauth.account.decorators import secure_admin_login
from allauth.mfa.admin import Authenticator
from allauth.mfa.utils import is_mfa_enabled
from allauth.socialaccount.admin import SocialAccount, SocialApp, SocialToken
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.admin import GroupAdmin  # noqa: F401 (registers what is removed below)
from django.contrib.auth.models import Group
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _

from salad_league.accounts import services
from salad_league.accounts.models import ApiToken, User
from salad_league.core.web.admin import ReadOnlyAdmin, ServiceAdmin, Values, action, link_to

admin.site.site_header = admin.site.site_title = _("Salad League")
admin.site.index_title = _("Every club on this site")
# Django's own login form has no rate limit.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.disable_action("delete_selected")  # it would go around the services
admin.site.unregister(Group)  # roles belong to clubs
# allauth's own pages would show a second factor's secret, and let an operator get round it.
admin.site.unregister([Authenticator, SocialAccount, SocialApp, SocialToken])
apps.get_app_config("account").verbose_name = _("Mail")  # allauth's, or two would be "Accounts"


@admin.register(User)
class UserAdmin(ServiceAdmin[User]):
    list_display = ["email", "name", "is_active", "is_superuser", "date_joined", "last_login"]
    list_filter = ["is_active", "is_superuser"]
    search_fields = ["email", "name", "=public_id"]
    fields = ["email", "name", "language", "is_active", "is_superuser", "date_joined", "last_login"]
    fields += ["second_factor", "provider"]
    readonly_fields = ["email", "date_joined", "last_login", "second_factor", "provider"]
    actions = ["issue_login_links"]

    def get_readonly_fields(self, request: HttpRequest, obj: User | None = None) -> Any:
        """Stops operators from locking themselves out, so that the site always keeps one."""
        own = ["is_active", "is_superuser"] if obj == request.user else []
        return [*self.readonly_fields, *own]

    @admin.display(description=_("second factor"), boolean=True)
    def second_factor(self, user: User) -> bool:
        return bool(is_mfa_enabled(user))

    @admin.display(description=_("signs in with"))
    def provider(self, user: User) -> str:
        return ", ".join(SocialAccount.objects.filter(user=user).values_list("provider", flat=True))

    def update(self, row: User, changes: Values, by: User) -> None:
        services.update_user(row, **changes)

    @admin.action(description=_("Issue a login link"))
    def issue_login_links(self, request: HttpRequest, chosen: QuerySet[User]) -> HttpResponse:
        """Shows new login links on a page, since a message would carry the secrets in a cookie."""
        issued = {}
        for user in chosen.filter(is_active=True):
            issued[user] = services.issue_login_link(user)
            self.log_change(request, user, _("Issued a login link."))
        context = {
            **self.admin_site.each_context(request),
            "title": _("Login links"),
            "links": [(user, issued.get(user)) for user in chosen],
            "days": services.LINK_LIFETIME.days,
        }
        return render(request, "admin/login_links.html", context)


@admin.register(ApiToken)
class ApiTokenAdmin(ReadOnlyAdmin[ApiToken]):
    list_display = ["name", link_to("user", _("user")), "read_only", "created_at"]
    list_filter = ["read_only"]
    list_select_related = ["user"]
    scopes = ["user"]
    search_fields = ["name", "user__email", "user__name"]
    fields = ["name", "user", "read_only", "created_at"]
    actions = [action("revoke", lambda token, by: services.revoke_token(token), _("Revoke"))]
