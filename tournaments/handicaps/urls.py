from django.urls import include, path

from tournaments.handicaps import api, views

in_api = [
    path("handicaps/", api.HandicapList.as_view(), name="api-handicaps"),
    path("handicaps/accept/", api.Proposals.as_view(), name="api-handicaps-accept"),
    path("players/<key:player>/handicap/", api.PlayerHandicap.as_view(), name="api-handicap"),
]

urlpatterns = [
    path("clubs/<slug:slug>/handicaps/", views.handicaps, name="handicaps"),
    path("api/v1/clubs/<slug:slug>/", include(in_api)),
]
