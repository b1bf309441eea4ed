from django.urls import include, path

from tournaments.groups import api, views

pages = [
    path("groups/", views.group_list, name="groups"),
    path("groups/<key:group>/", views.group_page, name="group"),
    path("tournaments/<key:tournament>/league/", views.night_settings, name="night-league"),
    path("seasons/<key:season>/league/", views.season_settings, name="season-league"),
]

in_api = [
    path("groups/", api.GroupList.as_view(), name="api-groups"),
    path("groups/<key:group>/", api.GroupDetail.as_view(), name="api-group"),
    path("groups/<key:group>/players/", api.GroupMembers.as_view(), name="api-group-players"),
    path(
        "groups/<key:group>/players/<key:player>/",
        api.GroupMember.as_view(),
        name="api-group-player",
    ),
    path(
        "tournaments/<key:tournament>/frozen-groups/",
        api.NightGroups.as_view(),
        name="api-night-frozen-groups",
    ),
    path(
        "seasons/<key:season>/frozen-groups/",
        api.SeasonGroups.as_view(),
        name="api-season-frozen-groups",
    ),
]

urlpatterns = [
    path("clubs/<slug:slug>/", include(pages)),
    path("api/v1/clubs/<slug:slug>/", include(in_api)),
]
