"""Pages that need mail or a mishap, and the API's reference."""

from allauth.account.models import EmailAddress
from django.conf import settings as site_settings
from django.template.loader import render_to_string
from django.urls import reverse

from tests.salad_league.accounts.test_second_factor import code_for
from tests.support import build
from tests.support.browsers import DESKTOP


def test_accounts_without_mail(browse, inspector):
    page = browse()
    inspector.visit(page, reverse("account_reset_password"), "no mail")
    inspector.visit(page, reverse("login-link", args=["spent"]), "dead link", status=404)
    page.goto(reverse("account_login"))
    page.locator("[name=login]").fill("nobody@example.org")
    page.locator("[name=password]").fill("wrong")
    page.locator("main form .primary").click()
    page.locator(".notice.error[data-focus]").wait_for()
    inspector.check(page, "wrong password")


def test_accounts_with_mail(browse, inspector, settings):
    settings.ROOT_URLCONF = "tests.browser.accessibility.mail_urls"
    settings.MAIL_CONFIGURED = settings.ACCOUNT_LOGIN_BY_CODE_ENABLED = True
    user, page = build.user(), browse()
    EmailAddress.objects.create(user=user, email=user.email, primary=True, verified=True)
    inspector.visit(page, reverse("account_login"), "sign in, or by code")
    inspector.visit(page, reverse("account_request_login_code"), "ask for a code")
    page.locator("main [name=email]").fill(user.email)
    page.locator("main form .primary").click()
    page.wait_for_url(reverse("account_confirm_login_code"))
    inspector.check(page, "account_confirm_login_code")

    user.set_unusable_password()
    user.save()
    inspector.visit(browse(user), reverse("account_set_password"), "account_set_password")


def test_setting_up_a_second_factor_and_signing_in_with_it(browse, inspector):
    user, page = build.user(), browse()

    def sign_in():
        page.goto(reverse("account_login"))
        page.locator("[name=login]").fill(user.email)
        page.locator("[name=password]").fill(build.PASSWORD)
        page.locator("main form .primary").click()

    sign_in()
    page.wait_for_url(reverse("home"))
    page.goto(reverse("mfa_activate_totp"))
    page.locator("[name=password]").fill(build.PASSWORD)
    page.locator("main form .primary").click()
    page.wait_for_url(reverse("mfa_activate_totp"))
    inspector.check(page, "mfa_activate_totp")
    page.locator("[name=code]").fill(code_for(page.locator("#authenticator_secret").input_value()))
    page.locator("main form .primary").click()
    page.locator("#recovery_codes").wait_for()
    inspector.check(page, "mfa_view_recovery_codes")
    inspector.visit(page, reverse("mfa_index"), "mfa_index")
    page.context.clear_cookies()
    sign_in()
    page.wait_for_url(reverse("mfa_authenticate"))
    inspector.check(page, "mfa_authenticate")


def test_the_error_pages(browse, inspector):
    page, folder = browse(), site_settings.TEMPLATES[0]["DIRS"][0]
    errors = sorted(path.name for path in folder.glob("[45]*.html"))
    assert "500.html" in errors
    for name in errors:
        html = render_to_string(name)
        page.route(f"/{name}", lambda route, _request, html=html: route.fulfill(body=html))
        inspector.visit(page, f"/{name}", name)


def test_the_api_reference(browse, inspector):
    page = browse()
    page.set_viewport_size(DESKTOP)  # it draws only the operations that are in view
    page.goto(reverse("api-docs"))
    page.locator(".opblock-summary").first.wait_for()
    inspector.check(page, "api-docs")
    page.locator(".opblock-post .opblock-summary-control").first.click()
    assert "#/" in page.url
    page.locator(".responses-table").first.wait_for()
    page.get_by_role("button", name="Try it out").wait_for()
    inspector.check(page, "api-docs, an operation")
