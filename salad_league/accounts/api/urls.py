from django.urls import path

from salad_league.accounts.api import views

urlpatterns = [
    path("me/", views.Me.as_view(), name="api-me"),
    path("tokens/", views.TokenList.as_view(), name="api-tokens"),
    path("tokens/<key:token>/", views.TokenDetail.as_view(), name="api-token"),
]
