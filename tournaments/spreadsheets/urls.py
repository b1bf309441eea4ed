from django.urls import URLPattern, URLResolver, include, path

from tournaments.spreadsheets import api, views

in_tournament = [
    path("seating.<sheet:format>", views.download_seating, name="download-seating"),
    path("results.<sheet:format>", views.download_results, name="download-results"),
    path("standings.<sheet:format>", views.download_standings, name="download-standings"),
    path("teams.<sheet:format>", views.download_teams, name="download-teams"),
    path("entrants.<sheet:format>", views.download_entrants, name="download-entrants"),
]

in_club: list[URLPattern | URLResolver] = [
    path("spreadsheets/", views.spreadsheets, name="spreadsheets"),
    path("imports/<key:job>/", views.import_detail, name="import"),
    path("imports/<key:job>/discard/", views.discard_import, name="import-discard"),
    path("imports/<key:job>/undo/", views.undo_import, name="import-undo"),
    path("players.<sheet:format>", views.download_roster, name="download-players"),
    path("results.<sheet:format>", views.download_club_results, name="download-club-results"),
    path(
        "seasons/<key:season>/teams.<sheet:format>",
        views.download_season_teams,
        name="download-season-teams",
    ),
    path("ratings.<sheet:format>", views.download_ratings, name="download-ratings"),
    path("tournaments/<key:tournament>/", include(in_tournament)),
]

api_in_tournament = [
    path("downloads/seating/", api.Seating.as_view(), name="api-download-seating"),
    path("downloads/results/", api.Results.as_view(), name="api-download-results"),
    path("downloads/standings/", api.Standings.as_view(), name="api-download-standings"),
    path("downloads/teams/", api.Teams.as_view(), name="api-download-teams"),
    path("downloads/entrants/", api.Entrants.as_view(), name="api-download-entrants"),
]

api_in_club: list[URLPattern | URLResolver] = [
    path("imports/", api.ImportList.as_view(), name="api-imports"),
    path("import-file/", api.ImportFile.as_view(), name="api-import-file"),
    path("imports/<key:job>/", api.ImportDetail.as_view(), name="api-import"),
    path("imports/<key:job>/confirm/", api.ImportConfirm.as_view(), name="api-import-confirm"),
    path("imports/<key:job>/undo/", api.ImportUndo.as_view(), name="api-import-undo"),
    path("downloads/players/", api.Roster.as_view(), name="api-download-players"),
    path("downloads/results/", api.ClubResults.as_view(), name="api-download-club-results"),
    path(
        "seasons/<key:season>/teams/download/",
        api.SeasonTeams.as_view(),
        name="api-download-season-teams",
    ),
    path("downloads/ratings/", api.Ratings.as_view(), name="api-download-ratings"),
    path("seasons/<key:season>/download/", api.SeasonTable.as_view(), name="api-download-season"),
    path(
        "seasons/<key:season>/revisions/<number:number>/download/",
        api.RevisionTable.as_view(),
        name="api-download-revision",
    ),
    path("tournaments/<key:tournament>/", include(api_in_tournament)),
]

urlpatterns = [
    path("clubs/<slug:slug>/", include(in_club)),
    path("api/v1/clubs/<slug:slug>/", include(api_in_club)),
]
