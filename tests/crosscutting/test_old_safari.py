"""An iPhone that stays on iOS 12 can run every script, and draw the pages for scoring."""

import pytest

from tests import ROOT
from tests.support import old_safari

pytestmark = pytest.mark.usefixtures("browser_data")

STATIC = ROOT / "salad_league" / "static"
SCRIPTS = sorted([*STATIC.rglob("*.js"), *(ROOT / "templates").rglob("*.js")])

# Each has a fallback under `@supports not (inset: 0)`, or beside it.
WITH_FALLBACK = {"clamp()", "min()", "padding-block", "padding-inline", "margin-block"}
# Without these a page is plainer, and as usable.
ONLY_LOOKS = {
    *(":has", ":where", ":focus-visible", ":popover-open", "inset", "rotate", "translate"),
    *("accent-color", "text-underline-offset", "overflow-anchor", "scroll-padding"),
    *("scroll-margin-top", "scroll-margin-bottom", "content with a text alternative"),
}


@pytest.fixture(scope="module")
def own_names():
    return old_safari.own_names(script.read_text("utf-8") for script in SCRIPTS)


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: str(path.relative_to(ROOT)))
def test_a_script_uses_nothing_newer(script, own_names):
    assert old_safari.newer_in_script(script.read_text("utf-8"), own_names) == []


@pytest.mark.parametrize(
    "source",
    [
        "a?.b",
        "a ?? b",
        "a ||= b",
        "class A { field = 1 }",
        "await a",
        "/(?<=a)b/",
        "1_000",
        "if (",
        "form.requestSubmit()",
        "event.submitter",
        "list.at(-1)",
        "list.toSorted()",
        "stage.replaceChildren()",
        "text.replaceAll('a', 'b')",
        "new ResizeObserver(draw)",
        "structuredClone(state)",
    ],
)
def test_the_check_finds_what_is_newer(source, own_names):
    assert old_safari.newer_in_script(source, own_names)


@pytest.mark.parametrize("name", ["salad.css", "sheet/sheet.css"])
def test_scoring_and_registering_need_no_newer_css(name):
    newer = set()
    for selector, declarations in old_safari.style_rules((STATIC / name).read_text("utf-8")):
        newer |= old_safari.newer_in_selector(selector)
        newer = newer.union(*map(old_safari.newer_in_declaration, declarations))
    assert newer - WITH_FALLBACK - ONLY_LOOKS == set()
