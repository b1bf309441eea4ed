from django.urls import path

from games.views import rules

urlpatterns = [
    path("rules/", rules.rules_page, name="rules"),
    path("rules/<key:digest>/", rules.ruleset_page, name="ruleset"),
]
