from django.urls import include, path

from tournaments.home import views

in_club = [
    path("me/", views.my_games, name="my-games"),
    path("me/forget/", views.forget_link, name="link-forget"),
    path("", views.club_home, name="club"),
]

urlpatterns = [
    path("", views.home, name="home"),
    path("p/<key:secret>/", views.open_link, name="player-link"),
    path("clubs/<slug:slug>/", include(in_club)),
]
