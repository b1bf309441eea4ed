from django.urls import URLPattern, URLResolver, include, path

from games.house_rules import api, views

in_house_rules = [
    path("", views.house_rules_list, name="house-rules"),
    path("new/", views.house_rules_new, name="house-rules-new"),
    path("preview/", views.house_rules_preview, name="house-rules-preview"),
    path("<key:house>/edit/", views.house_rules_edit, name="house-rules-edit"),
    path("<key:house>/delete/", views.house_rules_delete, name="house-rules-delete"),
]

api_in_house_rules = [
    path("", api.HouseRulesList.as_view(), name="api-house-rules-list"),
    path("preview/", api.Preview.as_view(), name="api-house-rules-preview"),
    path("<key:house>/", api.HouseRulesDetail.as_view(), name="api-house-rules"),
]

in_api: list[URLPattern | URLResolver] = [
    path("rules/", api.Catalogue.as_view(), name="api-rules"),
    path("rules/<key:digest>/", api.RulesetDetail.as_view(), name="api-ruleset"),
    path("clubs/<slug:slug>/house-rules/", include(api_in_house_rules)),
]

urlpatterns = [
    path("rules/", views.rules_page, name="rules"),
    path("rules/<key:digest>/", views.ruleset_page, name="ruleset"),
    path("clubs/<slug:slug>/house-rules/", include(in_house_rules)),
    path("api/v1/", include(in_api)),
]
