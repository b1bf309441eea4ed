from django.urls import URLPattern, URLResolver, include, path

from tournaments.regulars import api, views

in_club = [
    path("seasons/<key:season>/regulars/", views.season_lists, name="season-regulars"),
    path("tournaments/<key:tournament>/spares/", views.call_round, name="call-round"),
    path("tournaments/<key:tournament>/answers/", views.answer_at_desk, name="answer-at-desk"),
    path("tournaments/<key:tournament>/answer/", views.answer_own, name="answer-own"),
]

api_in_season = [
    path("regulars/", api.RegularList.as_view(), name="api-regulars"),
    path("regulars/<key:player>/", api.RegularDetail.as_view(), name="api-regular"),
    path("spares/", api.SpareList.as_view(), name="api-spares"),
    path("spares/<key:player>/", api.SpareDetail.as_view(), name="api-spare"),
]

api_in_tournament = [
    path("spares/", api.CallRound.as_view(), name="api-call-round"),
    path("answers/<key:player>/", api.Answer.as_view(), name="api-answer"),
    path("answer/", api.OwnAnswer.as_view(), name="api-own-answer"),
]

in_api: list[URLPattern | URLResolver] = [
    path("mail/answer/", api.LinkAnswer.as_view(), name="api-mail-answer"),
    path("clubs/<slug:slug>/seasons/<key:season>/", include(api_in_season)),
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(api_in_tournament)),
]

urlpatterns = [
    path("answer/<key:secret>/", views.answer_by_link, name="answer"),
    path("clubs/<slug:slug>/", include(in_club)),
    path("api/v1/", include(in_api)),
]
