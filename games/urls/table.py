from django.urls import include, path

from games.views import table

urlpatterns = [
    path("t/", table.enter_code, name="table-code"),
    path("t/<key:code>/", table.sheet, name="table"),
    path("t/<key:code>/sync/", table.sync, name="table-sync"),
    path("", include("games.urls.pad")),
]
