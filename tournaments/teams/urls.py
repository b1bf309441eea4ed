from django.urls import include, path

from tournaments.teams import api, views

pages = [
    path("tournaments/<key:tournament>/teams/", views.night_teams, name="teams"),
    path("seasons/<key:season>/teams/", views.season_teams, name="season-teams"),
]

in_api = [
    path("tournaments/<key:tournament>/teams/", api.NightTeams.as_view(), name="api-teams"),
    path("seasons/<key:season>/teams/", api.SeasonTeams.as_view(), name="api-season-teams"),
]

urlpatterns = [
    path("clubs/<slug:slug>/", include(pages)),
    path("api/v1/clubs/<slug:slug>/", include(in_api)),
]
