from django.urls import include, path

from tournaments.standings import api, views

in_tournament = [
    path("standings/", views.standings, name="standings"),
    path("penalties/", views.penalties, name="penalties"),
    path("penalties/<key:penalty>/remove/", views.remove_penalty, name="penalty-remove"),
]

api_in_tournament = [
    path("standings/", api.Standings.as_view(), name="api-standings"),
    path("penalties/", api.PenaltyList.as_view(), name="api-penalties"),
    path("penalties/<key:penalty>/", api.PenaltyDetail.as_view(), name="api-penalty"),
]

urlpatterns = [
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
    path("api/v1/clubs/<slug:slug>/tournaments/<key:tournament>/", include(api_in_tournament)),
]
