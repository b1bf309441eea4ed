from django.urls import URLPattern, URLResolver, include, path

from tournaments.seasons import api
from tournaments.seasons.views import final, nights, settings, sharing, table

in_tournament = [
    path("summary/", sharing.summary, name="night-summary"),
    path("embed/", sharing.standings_frame, name="standings-embed"),
    path("copy/", nights.copy, name="night-copy"),
    path("move/", nights.move, name="night-move"),
    path("cancel/", nights.cancel, name="night-cancel"),
    path("reinstate/", nights.reinstate, name="night-reinstate"),
    path("leave-season/", nights.leave, name="night-leave"),
]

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

in_club: list[URLPattern | URLResolver] = [
    path("records/", table.records, name="records"),
    path("seasons/", table.season_list, name="seasons"),
    path("seasons/new/", settings.create, name="season-new"),
    path("tournaments/<key:tournament>/", include(in_tournament)),
    path("seasons/<key:season>/", include(in_season)),
]

api_in_tournament = [
    path("summary/", api.NightSummary.as_view(), name="api-night-summary"),
    path("copy/", api.NightCopy.as_view(), name="api-night-copy"),
    path("cancel/", api.NightCancel.as_view(), name="api-night-cancel"),
    path("reinstate/", api.NightReinstate.as_view(), name="api-night-reinstate"),
]

api_in_season = [
    path("", api.SeasonDetail.as_view(), name="api-season"),
    path("table/", api.SeasonStandings.as_view(), name="api-season-table"),
    path("copy/", api.SeasonCopy.as_view(), name="api-season-copy"),
    path("close/", api.SeasonClose.as_view(), name="api-season-close"),
    path("reopen/", api.SeasonReopen.as_view(), name="api-season-reopen"),
    path("revisions/", api.SeasonRevisionList.as_view(), name="api-season-revisions"),
    path(
        "revisions/<number:number>/", api.SeasonRevisionDetail.as_view(), name="api-season-revision"
    ),
    path("nights/", api.SeasonNightList.as_view(), name="api-season-nights"),
    path("nights/<key:tournament>/", api.SeasonNight.as_view(), name="api-season-night"),
    path("final/", api.SeasonFinal.as_view(), name="api-season-final"),
    path("final/seed/", api.SeasonFinalSeed.as_view(), name="api-season-final-seed"),
    path("final/away/", api.SeasonFinalAway.as_view(), name="api-season-final-away"),
    path("final/cards/", api.SeasonFinalCards.as_view(), name="api-season-final-cards"),
]

api_in_club: list[URLPattern | URLResolver] = [
    path("records/", api.ClubRecords.as_view(), name="api-records"),
    path("champions/", api.Champions.as_view(), name="api-champions"),
    path("seasons/", api.SeasonList.as_view(), name="api-seasons"),
    path("tournaments/<key:tournament>/", include(api_in_tournament)),
    path("seasons/<key:season>/", include(api_in_season)),
]

urlpatterns = [
    path("clubs/<slug:slug>/", include(in_club)),
    path("api/v1/clubs/<slug:slug>/", include(api_in_club)),
]
