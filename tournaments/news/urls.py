from django.urls import include, path

from tournaments.news import api, views

pages = [
    path("", views.news_list, name="news"),
    path("new/", views.new_post, name="news-new"),
    path("<key:post>/to-phone/", views.phone_list, name="news-to-phone"),
    path("<key:post>/delete/", views.take_down, name="news-delete"),
]

in_api = [
    path("", api.PostList.as_view(), name="api-news"),
    path("<key:post>/", api.PostDetail.as_view(), name="api-post"),
    path("<key:post>/to-phone/", api.PhoneList.as_view(), name="api-post-to-phone"),
    path("<key:post>/to-phone/<key:player>/", api.Phoned.as_view(), name="api-post-phoned"),
]

urlpatterns = [
    path("clubs/<slug:slug>/news/", include(pages)),
    path("api/v1/clubs/<slug:slug>/news/", include(in_api)),
]
