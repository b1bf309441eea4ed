from django.urls import URLPattern, URLResolver, include, path

from tournaments.room import api, views

in_tournament = [
    path("room/", views.edit_room, name="room"),
    path("room/wishes/<key:wish>/remove/", views.remove_wish, name="wish-remove"),
]

api_in_tournament = [
    path("room/", api.RoomTableList.as_view(), name="api-room"),
    path("room/<number:number>/", api.RoomTableDetail.as_view(), name="api-room-table"),
]

api_in_club: list[URLPattern | URLResolver] = [
    path("wishes/", api.WishList.as_view(), name="api-wishes"),
    path("wishes/<key:wish>/", api.WishDetail.as_view(), name="api-wish"),
    path("tournaments/<key:tournament>/", include(api_in_tournament)),
]

urlpatterns = [
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
    path("api/v1/clubs/<slug:slug>/", include(api_in_club)),
]
