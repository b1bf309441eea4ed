from django.urls import URLPattern, URLResolver, include, path

from tournaments.money import api, views

in_tournament = [
    path("money/", views.edit_terms, name="money-settings"),
    path("cash-box/", views.cash_box, name="cash-box"),
    path("cash-box/slip/", views.slip, name="cash-box-slip"),
    path("cash-box/fees/", views.tick_fee, name="cash-box-fee"),
    path("cash-box/pay/", views.pay_prizes, name="cash-box-pay"),
]

in_season = [
    path("dues/", views.dues, name="season-dues"),
    path("statement/", views.statement, name="season-statement"),
    path("statement.<sheet:format>", views.download_statement, name="download-statement"),
]

api_in_tournament = [
    path("cash-box/", api.CashBox.as_view(), name="api-cash-box"),
    path("cash-box/pay/", api.PayPrizes.as_view(), name="api-cash-box-pay"),
]

api_in_season = [
    path("dues/", api.DuesList.as_view(), name="api-dues"),
    path("dues/<key:player>/", api.DuesPaid.as_view(), name="api-dues-paid"),
    path("statement/", api.Statement.as_view(), name="api-statement"),
    path("statement/download/", api.StatementDownload.as_view(), name="api-download-statement"),
]

api_in_club: list[URLPattern | URLResolver] = [
    path("ledger/", api.Ledger.as_view(), name="api-ledger"),
    path("tournaments/<key:tournament>/", include(api_in_tournament)),
    path("seasons/<key:season>/", include(api_in_season)),
]

urlpatterns = [
    path("clubs/<slug:slug>/tournaments/<key:tournament>/", include(in_tournament)),
    path("clubs/<slug:slug>/seasons/<key:season>/", include(in_season)),
    path("api/v1/clubs/<slug:slug>/", include(api_in_club)),
]
