from django.urls import include, path, re_path

from salad_league.accounts import provider, verification, views
from salad_league.accounts.api import views as api

in_api = [
    path("me/", api.Me.as_view(), name="api-me"),
    path("tokens/", api.TokenList.as_view(), name="api-tokens"),
    path("tokens/<key:token>/", api.TokenDetail.as_view(), name="api-token"),
]

at_provider = [
    path("", provider.begin_login, name="openid_connect_login"),
    path("callback/", provider.finish_login, name="openid_connect_callback"),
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
    path("accounts/", include("allauth.account.urls")),
    path("accounts/2fa/", include("allauth.mfa.urls")),
    path("accounts/3rdparty/", include("allauth.socialaccount.urls")),
    path("accounts/oidc/<str:provider_id>/login/", include(at_provider)),
    path("api/v1/", include(in_api)),
]
