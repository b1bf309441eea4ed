from django.urls import URLPattern, URLResolver, include, path

from tournaments.entries import api
from tournaments.entries.views import door, registration

in_tournament = [
    path("register/", registration.register, name="register"),
    path("registered/<key:secret>/", registration.guest_entry, name="guest-entry"),
    path("entries/<key:entry>/cancel/", registration.cancel, name="entry-cancel"),
    path("door/", door.change_entry, name="door"),
    path("door/add/", door.add_by_name, name="door-add"),
    path("paper/check-in/", door.poster, name="paper-check-in"),
]

api_in_entry = [
    path("", api.EntryDetail.as_view(), name="api-entry"),
    path("check-in/", api.CheckIn.as_view(), name="api-entry-check-in"),
    path("undo-check-in/", api.UndoCheckIn.as_view(), name="api-entry-undo-check-in"),
    path("withdraw/", api.Withdraw.as_view(), name="api-entry-withdraw"),
    path("paid/", api.Paid.as_view(), name="api-entry-paid"),
    path("self-check-in/", api.CheckSelfIn.as_view(), name="api-entry-self-check-in"),
]

api_in_tournament: list[URLPattern | URLResolver] = [
    path("entries/", api.EntryList.as_view(), name="api-entries"),
    path("registration/", api.OwnRegistration.as_view(), name="api-registration"),
    path("guests/", api.GuestRegistration.as_view(), name="api-guests"),
    path("guests/cancel/", api.GuestCancellation.as_view(), name="api-guest-cancel"),
    path("door/", api.DoorList.as_view(), name="api-door"),
    path("self-check-in/", api.SelfCheckIn.as_view(), name="api-self-check-in"),
    path("entries/<key:entry>/", include(api_in_entry)),
]

urlpatterns = [
    path("in/<key:secret>/", door.check_in, name="self-check-in"),
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
    path("api/v1/clubs/<slug:slug>/tournaments/<key:tournament>/", include(api_in_tournament)),
]
