from django.urls import URLPattern, URLResolver, include, path

from tournaments.desk import api as desk
from tournaments.entries import api as entries
from tournaments.lifecycle import api as tournaments
from tournaments.players import api as players
from tournaments.room import api as room
from tournaments.rounds.api import clock, cuts, rounds, tables
from tournaments.standings import api as standings

in_entry = [
    path("", entries.EntryDetail.as_view(), name="api-entry"),
    path("check-in/", entries.CheckIn.as_view(), name="api-entry-check-in"),
    path("undo-check-in/", entries.UndoCheckIn.as_view(), name="api-entry-undo-check-in"),
    path("withdraw/", entries.Withdraw.as_view(), name="api-entry-withdraw"),
    path("paid/", entries.Paid.as_view(), name="api-entry-paid"),
    path("self-check-in/", entries.CheckSelfIn.as_view(), name="api-entry-self-check-in"),
]

in_round = [
    path("", rounds.RoundDetail.as_view(), name="api-round"),
    path("reseat/", rounds.Reseat.as_view(), name="api-round-reseat"),
    path("swap/", rounds.SwapInDraft.as_view(), name="api-round-swap"),
    path("publish/", rounds.Publish.as_view(), name="api-round-publish"),
    path("take-back/", rounds.TakeBack.as_view(), name="api-round-take-back"),
    path("online/", tables.PlayOnline.as_view(), name="api-round-online"),
    path("tables/<number:number>/paper/", tables.PlayOnPaper.as_view(), name="api-table-on-paper"),
    path("tables/<number:number>/clock/", tables.TurnClock.as_view(), name="api-table-clock"),
    path("tables/<number:number>/sit/", tables.Sit.as_view(), name="api-table-sit"),
    path("tables/<number:number>/leave/", tables.Leave.as_view(), name="api-table-leave"),
    path("close/", rounds.Close.as_view(), name="api-round-close"),
    path("clock/", clock.RoundClock.as_view(), name="api-clock"),
    path("clock/start/", clock.StartClock.as_view(), name="api-clock-start"),
    path("clock/pause/", clock.PauseClock.as_view(), name="api-clock-pause"),
    path("clock/resume/", clock.ResumeClock.as_view(), name="api-clock-resume"),
    path("clock/add/", clock.AddMinutes.as_view(), name="api-clock-add"),
    path("clock/reset/", clock.ResetClock.as_view(), name="api-clock-reset"),
]

in_tournament: list[URLPattern | URLResolver] = [
    path("", tournaments.TournamentDetail.as_view(), name="api-tournament"),
    path("finish/", tournaments.Finish.as_view(), name="api-tournament-finish"),
    path("reopen/", tournaments.Reopen.as_view(), name="api-tournament-reopen"),
    path("standings/", standings.Standings.as_view(), name="api-standings"),
    path("penalties/", standings.PenaltyList.as_view(), name="api-penalties"),
    path("penalties/<key:penalty>/", standings.PenaltyDetail.as_view(), name="api-penalty"),
    path("entries/", entries.EntryList.as_view(), name="api-entries"),
    path("entries/<key:entry>/", include(in_entry)),
    path("registration/", entries.OwnRegistration.as_view(), name="api-registration"),
    path("guests/", entries.GuestRegistration.as_view(), name="api-guests"),
    path("guests/cancel/", entries.GuestCancellation.as_view(), name="api-guest-cancel"),
    path("door/", entries.DoorList.as_view(), name="api-door"),
    path("self-check-in/", entries.SelfCheckIn.as_view(), name="api-self-check-in"),
    path("room/", room.RoomTableList.as_view(), name="api-room"),
    path("room/<number:number>/", room.RoomTableDetail.as_view(), name="api-room-table"),
    path("desk/", desk.Desk.as_view(), name="api-desk"),
    path("plan/", rounds.Plan.as_view(), name="api-plan"),
    path("rounds/", rounds.RoundList.as_view(), name="api-rounds"),
    path("rounds/<number:round>/", include(in_round)),
    path("cut/preview/", cuts.CutPreview.as_view(), name="api-cut-preview"),
    path("cut/cards/", cuts.CardCuts.as_view(), name="api-cut-cards"),
    path("cut/", cuts.MakeCut.as_view(), name="api-cut"),
]

in_club: list[URLPattern | URLResolver] = [
    path("me/", players.OwnAccess.as_view(), name="api-club-me"),
    path("players/<key:player>/", players.PlayerDetail.as_view(), name="api-player"),
    path("games/<key:game>/swap/", desk.Swap.as_view(), name="api-game-swap"),
    path("games/<key:game>/preview/", desk.Preview.as_view(), name="api-game-preview"),
    path("", include("tournaments.api.seasons_urls")),
    path("wishes/", room.WishList.as_view(), name="api-wishes"),
    path("wishes/<key:wish>/", room.WishDetail.as_view(), name="api-wish"),
    path("tournaments/", tournaments.TournamentList.as_view(), name="api-tournaments"),
    path("tournaments/<key:tournament>/", include(in_tournament)),
]

urlpatterns = [path("clubs/<slug:slug>/", include(in_club))]
