from django.urls import include, path

from tournaments.exports import api, views

pages = [
    path("", views.new, name="export-new"),
    path("<key:export>/", views.detail, name="export"),
]

in_api = [
    path("", api.ExportList.as_view(), name="api-exports"),
    path("<key:export>/", api.ExportDetail.as_view(), name="api-export"),
    path("<key:export>/file/", api.ExportFile.as_view(), name="api-export-file"),
]

urlpatterns = [
    path("clubs/<slug:slug>/exports/", include(pages)),
    path("api/v1/clubs/<slug:slug>/exports/", include(in_api)),
]
