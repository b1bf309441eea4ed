from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("", include("salad_league.accounts.urls")),
    path("", include("salad_league.clubs.urls")),
    path("", include("games.urls")),
    path("", include("tournaments.urls")),
    path("", include("tournaments.urls.mail")),
    path("api/", include("salad_league.api_urls")),
    path("admin/", admin.site.urls),
]
