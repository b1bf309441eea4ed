"""The routes of a site that sends mail. allauth adds these at import, if the settings ask."""

from allauth.account.views import confirm_login_code, request_login_code
from django.urls import path

from salad_league import urls

urlpatterns = [
    path("accounts/login/code/", request_login_code, name="account_request_login_code"),
    path("accounts/login/code/confirm/", confirm_login_code, name="account_confirm_login_code"),
    *urls.urlpatterns,
]
