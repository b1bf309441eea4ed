from django.urls import URLPattern, URLResolver, include, path

from tournaments.spreadsheets import api as downloads

in_tournament = [
    path("downloads/seating/", downloads.Seating.as_view(), name="api-download-seating"),
    path("downloads/results/", downloads.Results.as_view(), name="api-download-results"),
    path("downloads/standings/", downloads.Standings.as_view(), name="api-download-standings"),
]

in_season = [
    path("download/", downloads.SeasonTable.as_view(), name="api-download-season"),
    path(
        "revisions/<number:number>/download/",
        downloads.RevisionTable.as_view(),
        name="api-download-revision",
    ),
]

in_club: list[URLPattern | URLResolver] = [
    path("imports/", downloads.ImportList.as_view(), name="api-imports"),
    path("import-file/", downloads.ImportFile.as_view(), name="api-import-file"),
    path("imports/<key:job>/", downloads.ImportDetail.as_view(), name="api-import"),
    path(
        "imports/<key:job>/confirm/", downloads.ImportConfirm.as_view(), name="api-import-confirm"
    ),
    path("imports/<key:job>/undo/", downloads.ImportUndo.as_view(), name="api-import-undo"),
    path("downloads/players/", downloads.Roster.as_view(), name="api-download-players"),
    path("downloads/results/", downloads.ClubResults.as_view(), name="api-download-club-results"),
    path("downloads/ratings/", downloads.Ratings.as_view(), name="api-download-ratings"),
    path("tournaments/<key:tournament>/", include(in_tournament)),
    path("seasons/<key:season>/", include(in_season)),
]

urlpatterns = [path("clubs/<slug:slug>/", include(in_club))]
