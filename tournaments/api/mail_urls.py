from django.urls import include, path

from tournaments.notifications import api as mail

in_club = [
    path("me/calendar/", mail.OwnCalendar.as_view(), name="api-own-calendar"),
    path("me/contact/", mail.OwnContact.as_view(), name="api-own-contact"),
    path("players/<key:player>/contact/", mail.PlayerContact.as_view(), name="api-player-contact"),
    path("tournaments/<key:tournament>/messages/", mail.MessageList.as_view(), name="api-messages"),
    path("tournaments/<key:tournament>/to-phone/", mail.PhoneList.as_view(), name="api-to-phone"),
]

urlpatterns = [
    path("mail/stop/", mail.OptOut.as_view(), name="api-mail-stop"),
    path("mail/confirm/", mail.ConfirmAddress.as_view(), name="api-mail-confirm"),
    path("clubs/<slug:slug>/", include(in_club)),
]
