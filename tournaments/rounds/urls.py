from django.urls import URLPattern, URLResolver, include, path

from tournaments.rounds.api import clock as clock_api
from tournaments.rounds.api import cuts as cuts_api
from tournaments.rounds.api import rounds as rounds_api
from tournaments.rounds.api import tables as tables_api
from tournaments.rounds.views import clock, cuts, online, rounds, table_changes

in_round = [
    path("clock/", clock.press, name="round-clock"),
    path("", rounds.round_detail, name="round"),
    path("tables/", table_changes.change_tables, name="round-tables"),
    path("online/", online.play_online, name="round-online"),
]

in_tournament: list[URLPattern | URLResolver] = [
    path("rounds/choose/", rounds.choose_draw, name="round-choose"),
    path("rounds/type/", rounds.type_round, name="round-type"),
    path("rounds/cut/", cuts.make_cut, name="round-cut"),
    path("paper/plan/", rounds.plan_ahead, name="paper-plan"),
    path("rounds/<number:number>/", include(in_round)),
]

api_in_round = [
    path("", rounds_api.RoundDetail.as_view(), name="api-round"),
    path("reseat/", rounds_api.Reseat.as_view(), name="api-round-reseat"),
    path("swap/", rounds_api.SwapInDraft.as_view(), name="api-round-swap"),
    path("publish/", rounds_api.Publish.as_view(), name="api-round-publish"),
    path("take-back/", rounds_api.TakeBack.as_view(), name="api-round-take-back"),
    path("online/", tables_api.PlayOnline.as_view(), name="api-round-online"),
    path(
        "tables/<number:number>/paper/", tables_api.PlayOnPaper.as_view(), name="api-table-on-paper"
    ),
    path("tables/<number:number>/clock/", tables_api.TurnClock.as_view(), name="api-table-clock"),
    path("tables/<number:number>/sit/", tables_api.Sit.as_view(), name="api-table-sit"),
    path("tables/<number:number>/leave/", tables_api.Leave.as_view(), name="api-table-leave"),
    path("close/", rounds_api.Close.as_view(), name="api-round-close"),
    path("clock/", clock_api.RoundClock.as_view(), name="api-clock"),
    path("clock/start/", clock_api.StartClock.as_view(), name="api-clock-start"),
    path("clock/pause/", clock_api.PauseClock.as_view(), name="api-clock-pause"),
    path("clock/resume/", clock_api.ResumeClock.as_view(), name="api-clock-resume"),
    path("clock/add/", clock_api.AddMinutes.as_view(), name="api-clock-add"),
    path("clock/reset/", clock_api.ResetClock.as_view(), name="api-clock-reset"),
]

api_in_tournament: list[URLPattern | URLResolver] = [
    path("plan/", rounds_api.Plan.as_view(), name="api-plan"),
    path("rounds/", rounds_api.RoundList.as_view(), name="api-rounds"),
    path("cut/preview/", cuts_api.CutPreview.as_view(), name="api-cut-preview"),
    path("cut/cards/", cuts_api.CardCuts.as_view(), name="api-cut-cards"),
    path("cut/", cuts_api.MakeCut.as_view(), name="api-cut"),
    path("rounds/<number:round>/", include(api_in_round)),
]

urlpatterns = [
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
    path("api/v1/clubs/<slug:slug>/tournaments/<key:tournament>/", include(api_in_tournament)),
]
