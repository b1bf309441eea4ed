from django.urls import include, path

from games.house_rules import views as house_rules

in_house_rules = [
    path("", house_rules.house_rules_list, name="house-rules"),
    path("new/", house_rules.create, name="house-rules-new"),
    path("preview/", house_rules.preview, name="house-rules-preview"),
    path("<key:house>/edit/", house_rules.edit, name="house-rules-edit"),
    path("<key:house>/delete/", house_rules.delete, name="house-rules-delete"),
]

urlpatterns = [
    path("rules/", house_rules.rules_page, name="rules"),
    path("rules/<key:digest>/", house_rules.ruleset_page, name="ruleset"),
    path("clubs/<slug:slug>/house-rules/", include(in_house_rules)),
]
