from django.urls import URLPattern, URLResolver, include, path

from tournaments.lifecycle import api, views

in_tournament = [
    path("", views.overview, name="tournament"),
    path("settings/", views.edit, name="tournament-settings"),
    path("delete/", views.delete, name="tournament-delete"),
]

api_in_tournament = [
    path("", api.TournamentDetail.as_view(), name="api-tournament"),
    path("finish/", api.Finish.as_view(), name="api-tournament-finish"),
    path("reopen/", api.Reopen.as_view(), name="api-tournament-reopen"),
]

in_api: list[URLPattern | URLResolver] = [
    path("clubs/<slug:slug>/tournaments/", api.TournamentList.as_view(), name="api-tournaments"),
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(api_in_tournament)),
]

urlpatterns = [
    path("clubs/<slug:slug>/tournaments/new/", views.create, name="tournament-new"),
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
    path("api/v1/", include(in_api)),
]
