from django.urls import include, path

from games.scoring.views import phone

urlpatterns = [
    path("t/", phone.enter_code, name="table-code"),
    path("t/<key:code>/", phone.sheet, name="table"),
    path("t/<key:code>/sync/", phone.sync, name="table-sync"),
    path("", include("games.urls.pad")),
]
