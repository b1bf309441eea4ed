from django.urls import include, path

from tournaments.home_leagues import api, views

ROUND = "tournaments/<key:tournament>/rounds"

pages = [
    path(f"{ROUND}/<number:number>/dates/", views.dates, name="round-dates"),
    path(f"{ROUND}/<number:number>/remind/", views.remind, name="round-remind"),
    path(f"{ROUND}/<number:number>/extend/<key:game>/", views.extend, name="table-extend"),
    path("games/<key:game>/table/", views.table, name="home-table"),
]

in_api = [
    path(f"{ROUND}/<number:round>/still-out/", api.TablesOut.as_view(), name="api-tables-out"),
    path(f"{ROUND}/<number:round>/remind/", api.Remind.as_view(), name="api-round-remind"),
    path("games/<key:game>/contacts/", api.TableMates.as_view(), name="api-table-mates"),
    path("games/<key:game>/day/", api.TableDay.as_view(), name="api-table-day"),
    path("games/<key:game>/deadline/", api.Deadline.as_view(), name="api-table-deadline"),
]

urlpatterns = [
    path("clubs/<slug:slug>/", include(pages)),
    path("api/v1/clubs/<slug:slug>/", include(in_api)),
]
