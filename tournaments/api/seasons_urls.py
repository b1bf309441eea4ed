"""Below a club's address."""

from django.urls import include, path

from tournaments.api import seasons, seasons_records
from tournaments.api import seasons_final as final
from tournaments.api import seasons_nights as nights

in_season = [
    path("", seasons.SeasonDetail.as_view(), name="api-season"),
    path("table/", seasons.SeasonStandings.as_view(), name="api-season-table"),
    path("copy/", seasons.SeasonCopy.as_view(), name="api-season-copy"),
    path("close/", seasons.SeasonClose.as_view(), name="api-season-close"),
    path("reopen/", seasons.SeasonReopen.as_view(), name="api-season-reopen"),
    path("revisions/", seasons.SeasonRevisionList.as_view(), name="api-season-revisions"),
    path(
        "revisions/<number:number>/",
        seasons.SeasonRevisionDetail.as_view(),
        name="api-season-revision",
    ),
    path("nights/", nights.SeasonNightList.as_view(), name="api-season-nights"),
    path("nights/<key:tournament>/", nights.SeasonNight.as_view(), name="api-season-night"),
    path("final/", final.SeasonFinal.as_view(), name="api-season-final"),
    path("final/seed/", final.SeasonFinalSeed.as_view(), name="api-season-final-seed"),
    path("final/away/", final.SeasonFinalAway.as_view(), name="api-season-final-away"),
    path("final/cards/", final.SeasonFinalCards.as_view(), name="api-season-final-cards"),
]

in_tournament = [
    path("summary/", seasons_records.NightSummary.as_view(), name="api-night-summary"),
    path("copy/", nights.NightCopy.as_view(), name="api-night-copy"),
    path("cancel/", nights.NightCancel.as_view(), name="api-night-cancel"),
    path("reinstate/", nights.NightReinstate.as_view(), name="api-night-reinstate"),
]

urlpatterns = [
    path("records/", seasons_records.ClubRecords.as_view(), name="api-records"),
    path("champions/", seasons_records.Champions.as_view(), name="api-champions"),
    path("seasons/", seasons.SeasonList.as_view(), name="api-seasons"),
    path("seasons/<key:season>/", include(in_season)),
    path("tournaments/<key:tournament>/", include(in_tournament)),
]
