from django.urls import URLPattern, URLResolver, include, path

from tournaments.spreadsheets import views as downloads

in_tournament = [
    path("seating.<sheet:format>", downloads.seating, name="download-seating"),
    path("results.<sheet:format>", downloads.results, name="download-results"),
    path("standings.<sheet:format>", downloads.standings, name="download-standings"),
]

in_club: list[URLPattern | URLResolver] = [
    path("spreadsheets/", downloads.spreadsheets, name="spreadsheets"),
    path("imports/<key:job>/", downloads.detail, name="import"),
    path("imports/<key:job>/discard/", downloads.discard, name="import-discard"),
    path("imports/<key:job>/undo/", downloads.undo, name="import-undo"),
    path("players.<sheet:format>", downloads.roster, name="download-players"),
    path("results.<sheet:format>", downloads.club_results, name="download-club-results"),
    path("ratings.<sheet:format>", downloads.ratings, name="download-ratings"),
    path("tournaments/<key:tournament>/", include(in_tournament)),
]

urlpatterns = [path("clubs/<slug:slug>/", include(in_club))]
