from django.urls import include, path

from tournaments.views import (
    seasons,
    seasons_final,
    seasons_nights,
    seasons_settings,
    seasons_sharing,
)

in_season = [
    path("", seasons.table_page, name="season"),
    path("race/", seasons.race_page, name="season-race"),
    path("table.csv", seasons_sharing.download, name="season-csv"),
    path("table.xlsx", seasons_sharing.download, {"format": "xlsx"}, name="season-xlsx"),
    path("embed/", seasons_sharing.season_frame, name="season-embed"),
    path("revisions/<number:number>/", seasons.revision_page, name="season-revision"),
    path("revisions/<number:number>/table.csv", seasons_sharing.download, name="revision-csv"),
    path(
        "revisions/<number:number>/table.xlsx",
        seasons_sharing.download,
        {"format": "xlsx"},
        name="revision-xlsx",
    ),
    path("nights/", seasons_nights.calendar, name="season-nights"),
    path("nights/new/", seasons_nights.add_run, name="season-run"),
    path("nights/add/", seasons_nights.add_existing, name="season-join"),
    path("final/", seasons_final.final_page, name="season-final"),
    path("final/new/", seasons_final.create, name="season-final-new"),
    path("final/seed/", seasons_final.seed, name="season-final-seed"),
    path("final/away/", seasons_final.mark_away, name="season-final-away"),
    path("final/cards/", seasons_final.record_cards, name="season-final-cards"),
    path("settings/", seasons_settings.edit, name="season-settings"),
    path("copy/", seasons_settings.copy, name="season-copy"),
    path("close/", seasons_settings.close, name="season-close"),
    path("reopen/", seasons_settings.reopen, name="season-reopen"),
    path("delete/", seasons_settings.delete, name="season-delete"),
]

in_tournament = [
    path("summary/", seasons_sharing.summary, name="night-summary"),
    path("embed/", seasons_sharing.standings_frame, name="standings-embed"),
    path("copy/", seasons_nights.copy, name="night-copy"),
    path("move/", seasons_nights.move, name="night-move"),
    path("cancel/", seasons_nights.cancel, name="night-cancel"),
    path("reinstate/", seasons_nights.reinstate, name="night-reinstate"),
    path("leave-season/", seasons_nights.leave, name="night-leave"),
]

urlpatterns = [
    path("clubs/<slug:slug>/records/", seasons.records, name="records"),
    path("clubs/<slug:slug>/seasons/", seasons.season_list, name="seasons"),
    path("clubs/<slug:slug>/seasons/new/", seasons_settings.create, name="season-new"),
    path("clubs/<slug:slug>/seasons/<key:season>/", include(in_season)),
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
]
