from django.urls import include, path

from tournaments.awards import api, views

pages = [
    path("awards/", views.awards, name="season-awards"),
    path("awards/new/", views.add, name="award-new"),
    path("awards/<key:award>/remove/", views.remove, name="award-remove"),
    path("certificates/", views.certificates, name="season-certificates"),
    path("years/", views.all_years, name="season-years"),
    path("years/<key:player>/", views.one_year, name="season-year"),
]

in_api = [
    path("awards/", api.AwardList.as_view(), name="api-awards"),
    path("awards/<key:award>/", api.AwardDetail.as_view(), name="api-award"),
    path("years/", api.YearList.as_view(), name="api-years"),
]

urlpatterns = [
    path("clubs/<slug:slug>/seasons/<key:season>/", include(pages)),
    path("api/v1/clubs/<slug:slug>/seasons/<key:season>/", include(in_api)),
]
