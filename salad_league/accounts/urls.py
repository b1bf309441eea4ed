from django.urls import include, path, re_path

from salad_league.accounts import verification, views
from salad_league.accounts.api import views as api

in_api = [
    path("me/", api.Me.as_view(), name="api-me"),
    path("tokens/", api.TokenList.as_view(), name="api-tokens"),
    path("tokens/<key:token>/", api.TokenDetail.as_view(), name="api-token"),
]

urlpatterns = [
    path("account/", views.account, name="account"),
    path("language/", views.choose_language, name="language"),
    path("account/tokens/", views.tokens, name="tokens"),
    path("account/tokens/<key:token>/revoke/", views.revoke_token, name="token-revoke"),
    path("accounts/link/<key:secret>/", views.login_link, name="login-link"),
    path("accounts/email/", views.change_email, name="account_email"),
    path("accounts/password/reset/", views.reset_password, name="account_reset_password"),
    re_path(
        r"^accounts/confirm-email/(?P<key>[-:\w]+)/$",
        verification.confirm_email,
        name="account_confirm_email",
    ),
    path("accounts/", include("allauth.urls")),
    path("api/v1/", include(in_api)),
]
