from django.urls import include, path

from tournaments.seasons.views import final, nights, settings, sharing, table

in_season = [
    path("", table.table_page, name="season"),
    path("race/", table.race_page, name="season-race"),
    path("table.csv", sharing.download, name="season-csv"),
    path("table.xlsx", sharing.download, {"format": "xlsx"}, name="season-xlsx"),
    path("embed/", sharing.season_frame, name="season-embed"),
    path("revisions/<number:number>/", table.revision_page, name="season-revision"),
    path("revisions/<number:number>/table.csv", sharing.download, name="revision-csv"),
    path(
        "revisions/<number:number>/table.xlsx",
        sharing.download,
        {"format": "xlsx"},
        name="revision-xlsx",
    ),
    path("nights/", nights.calendar, name="season-nights"),
    path("nights/new/", nights.add_run, name="season-run"),
    path("nights/add/", nights.add_existing, name="season-join"),
    path("final/", final.final_page, name="season-final"),
    path("final/new/", final.create, name="season-final-new"),
    path("final/seed/", final.seed, name="season-final-seed"),
    path("final/away/", final.mark_away, name="season-final-away"),
    path("final/cards/", final.record_cards, name="season-final-cards"),
    path("settings/", settings.edit, name="season-settings"),
    path("copy/", settings.copy, name="season-copy"),
    path("close/", settings.close, name="season-close"),
    path("reopen/", settings.reopen, name="season-reopen"),
    path("delete/", settings.delete, name="season-delete"),
]

in_tournament = [
    path("summary/", sharing.summary, name="night-summary"),
    path("embed/", sharing.standings_frame, name="standings-embed"),
    path("copy/", nights.copy, name="night-copy"),
    path("move/", nights.move, name="night-move"),
    path("cancel/", nights.cancel, name="night-cancel"),
    path("reinstate/", nights.reinstate, name="night-reinstate"),
    path("leave-season/", nights.leave, name="night-leave"),
]

urlpatterns = [
    path("clubs/<slug:slug>/records/", table.records, name="records"),
    path("clubs/<slug:slug>/seasons/", table.season_list, name="seasons"),
    path("clubs/<slug:slug>/seasons/new/", settings.create, name="season-new"),
    path("clubs/<slug:slug>/seasons/<key:season>/", include(in_season)),
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
]
