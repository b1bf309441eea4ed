"""Below a club's address."""

from django.urls import include, path

from tournaments.seasons import api as seasons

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
    path("nights/", seasons.SeasonNightList.as_view(), name="api-season-nights"),
    path("nights/<key:tournament>/", seasons.SeasonNight.as_view(), name="api-season-night"),
    path("final/", seasons.SeasonFinal.as_view(), name="api-season-final"),
    path("final/seed/", seasons.SeasonFinalSeed.as_view(), name="api-season-final-seed"),
    path("final/away/", seasons.SeasonFinalAway.as_view(), name="api-season-final-away"),
    path("final/cards/", seasons.SeasonFinalCards.as_view(), name="api-season-final-cards"),
]

in_tournament = [
    path("summary/", seasons.NightSummary.as_view(), name="api-night-summary"),
    path("copy/", seasons.NightCopy.as_view(), name="api-night-copy"),
    path("cancel/", seasons.NightCancel.as_view(), name="api-night-cancel"),
    path("reinstate/", seasons.NightReinstate.as_view(), name="api-night-reinstate"),
]

urlpatterns = [
    path("records/", seasons.ClubRecords.as_view(), name="api-records"),
    path("champions/", seasons.Champions.as_view(), name="api-champions"),
    path("seasons/", seasons.SeasonList.as_view(), name="api-seasons"),
    path("seasons/<key:season>/", include(in_season)),
    path("tournaments/<key:tournament>/", include(in_tournament)),
]
