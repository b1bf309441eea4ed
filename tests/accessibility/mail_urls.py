"""The routes of a site that sends mail. allauth adds this one at import, if the settings ask."""

from allauth.account.views import request_login_code
from django.urls import path

from salad_league import urls

urlpatterns = [
    path("accounts/login/code/", request_login_code, name="account_request_login_code"),
    *urls.urlpatterns,
]
