from django.urls import include, path

from games.house_rules import api as house_rules

in_house_rules = [
    path("", house_rules.HouseRulesList.as_view(), name="api-house-rules-list"),
    path("preview/", house_rules.Preview.as_view(), name="api-house-rules-preview"),
    path("<key:house>/", house_rules.HouseRulesDetail.as_view(), name="api-house-rules"),
]

urlpatterns = [
    path("rules/<key:digest>/", house_rules.RulesetDetail.as_view(), name="api-ruleset"),
    path("clubs/<slug:slug>/house-rules/", include(in_house_rules)),
]
