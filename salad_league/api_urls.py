from django.urls import include, path, re_path

from salad_league.core.api import reference
from salad_league.core.api.errors import unknown_route

urlpatterns = [
    path("", reference.Root.as_view(), name="api-root"),
    path("docs/", reference.Reference.as_view(), name="api-docs"),
    path("schema/", reference.Schema.as_view(), name="api-schema"),
    path("v1/", include("salad_league.accounts.api.urls")),
    path("v1/", include("salad_league.clubs.api.urls")),
    path("v1/", include("tournaments.api.urls")),
    path("v1/", include("tournaments.api.mail_urls")),
    path("v1/", include("tournaments.api.people_urls")),
    path("v1/", include("tournaments.api.sheets_urls")),
    path("v1/", include("games.api.urls")),
    path("v1/", include("games.api.house_urls")),
    path("v1/", include("games.api.table_urls")),
    re_path(r"^", unknown_route, name="api-unknown"),
]
