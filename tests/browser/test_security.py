"""The real server behind a proxy and without one, and its policy in a real browser."""

from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

from playwright.sync_api import expect

from tests.support.site import eventually

PUBLIC = "https://salad.example.org"
PROXY = {"Host": "salad.example.org", "X-Forwarded-Proto": "https"}
ACCOUNT = {"name": "Olive", "email": "olive@example.org", "password1": "queens and hearts"}


def ask(site, path, headers, form=None):
    """Stands in for the proxy: plain HTTP to the site's own port."""
    line = HTTPConnection("127.0.0.1", site.port, timeout=60)
    if form:
        headers = headers | {"Content-Type": "application/x-www-form-urlencoded"}
    line.request("POST" if form else "GET", path, urlencode(form) if form else None, headers)
    answer = line.getresponse()
    answer.text, answer.cookies = answer.read().decode(), SimpleCookie()
    for header in answer.headers.get_all("Set-Cookie", []):
        answer.cookies.load(header)
    line.close()
    return answer


def test_behind_a_proxy_with_https(new_site):
    with new_site(SITE_URL=PUBLIC, SALAD_LOG="requests") as site:
        site.serve()
        eventually(lambda: ask(site, "/healthz", {}).text == "ok\n")
        plain = ask(site, "/rules/", {"Host": "salad.example.org"})
        assert (plain.status, plain.headers["Location"]) == (301, f"{PUBLIC}/rules/")

        # The visitor made up the first address, and the proxy added the true one.
        headers = PROXY | {"X-Forwarded-For": "192.0.2.1, 203.0.113.7"}
        page = ask(site, "/accounts/signup/", headers)
        assert "max-age=2592000" in page.headers["Strict-Transport-Security"]
        assert page.cookies["csrftoken"]["secure"]
        token = page.cookies["csrftoken"].value
        headers["Cookie"], form = f"csrftoken={token}", ACCOUNT | {"csrfmiddlewaretoken": token}
        for origin in ("https://elsewhere.example", "http://salad.example.org"):
            assert ask(site, "/accounts/signup/", headers | {"Origin": origin}, form).status == 403
        made = ask(site, "/accounts/signup/", headers | {"Origin": PUBLIC}, form)
        session = made.cookies["sessionid"]
        assert (session["secure"], session["httponly"], session["samesite"]) == (True, True, "Lax")
        assert "203.0.113.7 POST account_signup 302" in site.output
        assert "192.0.2.1" not in site.output


def test_with_no_proxy_forwarded_headers_count_for_nothing(site):
    site.env["SALAD_LOG"] = "requests"
    site.serve()
    forged = {"X-Forwarded-For": "203.0.113.7", "X-Forwarded-Proto": "https"}
    token = ask(site, "/accounts/signup/", forged).cookies["csrftoken"].value
    # Had it believed the scheme, it would refuse this origin.
    forged |= {"Cookie": f"csrftoken={token}", "Origin": site.url}
    form = ACCOUNT | {"csrfmiddlewaretoken": token}
    assert ask(site, "/accounts/signup/", forged, form).status == 302
    assert "127.0.0.1 POST account_signup 302" in site.output
    assert "203.0.113.7" not in site.output


def test_the_real_server_sends_the_policy_and_keeps_to_it(site, visitor, violations):
    """The accessibility tests hold the site's pages, the admin and the API's reference to it."""
    site.serve()
    page, referrers = visitor(), set()
    page.on("request", lambda request: referrers.add(request.headers.get("referer", "")))
    page.goto(site.setup_link)
    assert {urlsplit(referrer).path for referrer in referrers} <= {"", "/"}
    site.env["DJANGO_SUPERUSER_PASSWORD"] = ACCOUNT["password1"]
    assert site.run("createsuperuser", "--noinput", "--email", ACCOUNT["email"]).returncode == 0

    page.goto(f"{site.url}/admin/")
    page.locator("[name=login]").fill(ACCOUNT["email"])
    page.locator("[name=password]").fill(ACCOUNT["password1"])
    page.keyboard.press("Enter")
    page.get_by_role("link", name="Background work").click()
    expect(page.get_by_text("A worker is running")).to_be_visible()
    assert violations == []

    # The control: a script written into a page does not run, and would fail a journey.
    with page.expect_console_message():
        page.evaluate("""() => document.body.append(
            Object.assign(document.createElement("script"), { text: "window.ran = true" }))""")
    assert page.evaluate("window.ran") is None
    assert "script-src" in violations.pop()
