from django.urls import URLPattern, URLResolver, include, path

from tournaments.views import imports

in_tournament = [
    path("seating.<sheet:format>", imports.seating, name="download-seating"),
    path("results.<sheet:format>", imports.results, name="download-results"),
    path("standings.<sheet:format>", imports.standings, name="download-standings"),
]

in_club: list[URLPattern | URLResolver] = [
    path("spreadsheets/", imports.spreadsheets, name="spreadsheets"),
    path("imports/<key:job>/", imports.detail, name="import"),
    path("imports/<key:job>/discard/", imports.discard, name="import-discard"),
    path("imports/<key:job>/undo/", imports.undo, name="import-undo"),
    path("players.<sheet:format>", imports.roster, name="download-players"),
    path("results.<sheet:format>", imports.club_results, name="download-club-results"),
    path("ratings.<sheet:format>", imports.ratings, name="download-ratings"),
    path("tournaments/<key:tournament>/", include(in_tournament)),
]

urlpatterns = [path("clubs/<slug:slug>/", include(in_club))]
