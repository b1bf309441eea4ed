from django.urls import include, path

from tournaments.archive import api, views

in_club = [
    path("archive/", views.about, name="archive"),
    path("archive/download/", views.download, name="archive-download"),
]

in_api = [
    path("clubs/<slug:slug>/archive/", api.Archive.as_view(), name="api-archive"),
]

urlpatterns = [
    path("clubs/<slug:slug>/", include(in_club)),
    path("api/v1/", include(in_api)),
]
