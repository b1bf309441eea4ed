from django.urls import URLPattern, URLResolver, include, path

from tournaments.printing import views

in_tournament = [
    path("paper/", views.index, name="paper"),
    path("paper/door/", views.door, name="paper-door"),
    path("paper/standings/", views.standings, name="paper-standings"),
    path("paper/rounds/<number:number>/seating/", views.seating, name="paper-seating"),
    path("paper/rounds/<number:number>/sheets/", views.round_sheets, name="paper-sheets"),
]

in_club: list[URLPattern | URLResolver] = [
    path("paper/cards/", views.link_cards, name="paper-cards"),
    path("games/<key:game>/paper/", views.sheet_for_game, name="paper-sheet"),
    path("tournaments/<key:tournament>/", include(in_tournament)),
]

urlpatterns = [
    path("paper/blank/", views.blank_sheets, name="paper-blank"),
    path("clubs/<slug:slug>/", include(in_club)),
]
