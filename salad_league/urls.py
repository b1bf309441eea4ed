from django.contrib import admin
from django.urls import include, path, re_path

from salad_league.core.api import reference
from salad_league.core.api.errors import unknown_route

admin.autodiscover()

urlpatterns = [
    path("", include("salad_league.accounts.urls")),
    path("", include("salad_league.clubs.urls")),
    path("", include("games.urls")),
    path("", include("tournaments.urls")),
    path("api/", reference.Root.as_view(), name="api-root"),
    path("api/docs/", reference.Reference.as_view(), name="api-docs"),
    path("api/schema/", reference.Schema.as_view(), name="api-schema"),
    re_path(r"^api/", unknown_route, name="api-unknown"),
    path("admin/", admin.site.urls),
]
