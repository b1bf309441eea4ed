from django.urls import include, path

from games.other_games import api, views

in_club = [
    path("", views.other_games, name="other-games"),
    path("<key:other_game>/", views.edit, name="other-game"),
    path("<key:other_game>/delete/", views.delete, name="other-game-delete"),
]

api_in_club = [
    path("", api.OtherGameList.as_view(), name="api-other-games"),
    path("<key:other_game>/", api.OtherGameDetail.as_view(), name="api-other-game"),
]

urlpatterns = [
    path("clubs/<slug:slug>/other-games/", include(in_club)),
    path("api/v1/clubs/<slug:slug>/other-games/", include(api_in_club)),
]
