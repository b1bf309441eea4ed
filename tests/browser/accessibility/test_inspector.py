"""Controls: each kind of fault is found, and only where it is."""

import pytest

from tests.browser.accessibility.inspector import Inspector

SPOIL = """([html, css]) => {
  document.querySelector("main").insertAdjacentHTML("afterbegin", html);
  document.styleSheets[0].insertRule(css, document.styleSheets[0].cssRules.length);
}"""
CROWDED = "<div class=bad><button>1</button><button>2</button></div>"
TINY = ".bad button { width: 9px; min-width: 0; height: 9px; min-height: 0; padding: 0 }"
FAINT = "@media (prefers-color-scheme: dark) { .bad { color: #333 } }"
PLAIN = "a.bad { color: color-mix(in srgb, currentcolor 90%, red); text-decoration: none }"
EVERY = ["360 px, light", "360 px, dark", "1280 px, dark", "1280 px, light"]


@pytest.mark.parametrize(
    ("html", "css", "where", "fault"),
    [
        ("<input>", "x {}", ["360 px, light", "1280 px, dark"], "label"),
        ("<p>Read <a class=bad href=/>this</a> first, please", PLAIN, EVERY, "link-in-text-block"),
        ("<p class=bad>Hi</p>", FAINT, ["360 px, dark", "1280 px, dark"], "color-contrast"),
        (
            "<p class=bad>Hi</p>",
            f"@media (width < 400px) {{ {FAINT} }}",
            ["360 px, dark"],
            "color-contrast",
        ),
        (CROWDED, f"@media (width < 400px) {{ {TINY} }}", ["360 px, light"], "target-size"),
        ("<hr>", "hr { width: 400px }", ["360 px, light", "360 px, dark"], "sideways"),
    ],
)
def test_a_fault_put_into_a_sound_page_is_found(browse, html, css, where, fault):
    page, inspector = browse(), Inspector()
    inspector.visit(page, "/t/", "sound")  # so that all its usual text has passed
    page.evaluate(SPOIL, [html, css])
    inspector.check(page, "page")
    found = {line[: line.index(",", line.index("):"))] for line in inspector.faults}
    assert found == {f"page ({look}): {fault}" for look in where}
