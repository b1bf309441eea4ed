from django.urls import include, path

from tournaments.views import paper_sheets

in_tournament = [
    path("paper/", paper_sheets.index, name="paper"),
    path("paper/door/", paper_sheets.door, name="paper-door"),
    path("paper/standings/", paper_sheets.standings, name="paper-standings"),
    path("paper/rounds/<number:number>/seating/", paper_sheets.seating, name="paper-seating"),
    path("paper/rounds/<number:number>/sheets/", paper_sheets.for_round, name="paper-sheets"),
]

urlpatterns = [
    path("paper/blank/", paper_sheets.blank, name="paper-blank"),
    path("clubs/<slug:slug>/paper/cards/", paper_sheets.cards, name="paper-cards"),
    path("clubs/<slug:slug>/games/<key:game>/paper/", paper_sheets.for_game, name="paper-sheet"),
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
]
