from django.urls import path

from tournaments.divisions import api, views

urlpatterns = [
    path("clubs/<slug:slug>/seasons/<key:season>/moves/", views.moves, name="season-moves"),
    path(
        "api/v1/clubs/<slug:slug>/seasons/<key:season>/moves/",
        api.Moves.as_view(),
        name="api-season-moves",
    ),
]
