from django.urls import include, path

from tournaments.questions import api, views

pages = [
    path("questions/", views.edit_questions, name="questions"),
    path("questions/answers/", views.all_answers, name="answers"),
    path("entries/<key:entry>/answers/", views.entry_answers, name="entry-answers"),
]

in_api = [
    path("questions/answers/", api.AnswerList.as_view(), name="api-answers"),
    path("entries/<key:entry>/answers/", api.EntryAnswers.as_view(), name="api-entry-answers"),
    path("guests/answers/", api.GuestAnswers.as_view(), name="api-guest-answers"),
]

urlpatterns = [
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(pages)),
    path("api/v1/clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_api)),
]
