from django.urls import include, path

urlpatterns = [
    path("", include("games.ratings.urls")),
    path("", include("games.scoring.urls")),
    path("", include("games.house_rules.urls")),
    path("", include("games.other_games.urls")),
    path("", include("games.online.urls")),
    path("", include("games.profiles.urls")),
]
