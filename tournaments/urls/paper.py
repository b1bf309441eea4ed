from django.urls import include, path

from tournaments.printing import views as paper

in_tournament = [
    path("paper/", paper.index, name="paper"),
    path("paper/door/", paper.door, name="paper-door"),
    path("paper/standings/", paper.standings, name="paper-standings"),
    path("paper/rounds/<number:number>/seating/", paper.seating, name="paper-seating"),
    path("paper/rounds/<number:number>/sheets/", paper.for_round, name="paper-sheets"),
]

urlpatterns = [
    path("paper/blank/", paper.blank, name="paper-blank"),
    path("clubs/<slug:slug>/paper/cards/", paper.cards, name="paper-cards"),
    path("clubs/<slug:slug>/games/<key:game>/paper/", paper.for_game, name="paper-sheet"),
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
]
