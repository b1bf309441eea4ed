from django.urls import include, path

from games.profiles import api, views

in_player = [
    path("", views.player_detail, name="player"),
    path("edit/", views.edit_player, name="player-edit"),
    path("links/revoke/", views.revoke_links, name="links-revoke"),
]

api_in_club = [
    path("players/<key:player>/profile/", api.Profile.as_view(), name="api-player-profile"),
]

urlpatterns = [
    path("clubs/<slug:slug>/players/", views.player_list, name="players"),
    path("clubs/<slug:slug>/players/<key:player>/", include(in_player)),
    path("api/v1/clubs/<slug:slug>/", include(api_in_club)),
]
