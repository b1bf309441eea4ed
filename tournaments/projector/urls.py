from django.urls import include, path

from tournaments.projector import views

in_tournament = [
    path("projector/", views.projector, name="projector"),
]

urlpatterns = [
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
]
