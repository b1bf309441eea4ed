from django.urls import URLPattern, URLResolver, include, path

from tournaments.privacy import api, views

in_club = [
    path("players/<key:player>/anonymise/", views.anonymise, name="player-anonymise"),
]

api_in_club = [
    path("players/<key:player>/anonymise/", api.Anonymise.as_view(), name="api-player-anonymise"),
]

in_api: list[URLPattern | URLResolver] = [
    path("me/data/", api.OwnData.as_view(), name="api-me-data"),
    path("me/delete/", api.DeleteAccount.as_view(), name="api-me-delete"),
    path("clubs/<slug:slug>/", include(api_in_club)),
]

urlpatterns = [
    path("account/data/", views.download, name="account-data"),
    path("account/delete/", views.delete, name="account-delete"),
    path("clubs/<slug:slug>/", include(in_club)),
    path("api/v1/", include(in_api)),
]
