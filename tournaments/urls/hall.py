from django.urls import include, path

from tournaments.projector import views as projector
from tournaments.rounds.views import clock

in_tournament = [
    path("projector/", projector.projector, name="projector"),
    path("rounds/<number:number>/clock/", clock.press, name="round-clock"),
]

urlpatterns = [path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament))]
