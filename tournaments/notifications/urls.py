from django.urls import URLPattern, URLResolver, include, path

from tournaments.notifications import api, views

in_tournament = [
    path("contact/", views.contact_entrants, name="reach-entrants"),
]

in_club: list[URLPattern | URLResolver] = [
    path("players/<key:player>/contact/", views.player_contact, name="player-contact"),
    path("me/contact/", views.own_contact, name="own-contact"),
    path("tournaments/<key:tournament>/", include(in_tournament)),
]

api_in_tournament = [
    path("messages/", api.MessageList.as_view(), name="api-messages"),
    path("to-phone/", api.PhoneList.as_view(), name="api-to-phone"),
]

api_in_club: list[URLPattern | URLResolver] = [
    path("me/calendar/", api.OwnCalendar.as_view(), name="api-own-calendar"),
    path("me/contact/", api.OwnContact.as_view(), name="api-own-contact"),
    path("players/<key:player>/contact/", api.PlayerContact.as_view(), name="api-player-contact"),
    path("tournaments/<key:tournament>/", include(api_in_tournament)),
]

in_api: list[URLPattern | URLResolver] = [
    path("mail/stop/", api.OptOut.as_view(), name="api-mail-stop"),
    path("mail/confirm/", api.ConfirmAddress.as_view(), name="api-mail-confirm"),
    path("clubs/<slug:slug>/", include(api_in_club)),
]

urlpatterns = [
    path("stop/<key:secret>/", views.stop, name="mail-stop"),
    path("confirm/<key:secret>/", views.confirm_address, name="mail-confirm"),
    path("clubs/<slug:slug>/", include(in_club)),
    path("api/v1/", include(in_api)),
]
