"""Looks at what a browser shows, on a phone and on a desktop, in light and in dark."""

from tests.support.browsers import DESKTOP, PHONE

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
LOOKS = [(PHONE, "light"), (PHONE, "dark"), (DESKTOP, "dark"), (DESKTOP, "light")]
# These take most of axe's time, so they run when a look shows a kind of text that has not passed.
# A scheme changes only colours, so the other rules run once at each width.
COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# A script hears of a new size just before the next frame is drawn.
NEXT_FRAME = "() => new Promise(requestAnimationFrame)"

# A kind of text is its colour, what lies behind it, and whatever else those two rules go by.
SURVEY = """() => {
  for (const animation of document.getAnimations()) animation.cancel();
  const known = new Map([[null, []]]);
  const paints = (each) => {
    if (!known.has(each)) {
      const { color, backgroundColor, backgroundImage, opacity, position } = getComputedStyle(each);
      const over = position === "static" ? "" : each.getAttribute("class"); // it may overlap
      const own = [color, backgroundColor, backgroundImage, opacity, over].join();
      known.set(each, [...new Set([own, ...paints(each.parentElement)])]);
    }
    return known.get(each);
  };
  const text = (each) => each.matches("input, select, textarea") ? each.value || "empty"
    : [...each.childNodes].map((node) => node instanceof Text ? node.data.trim() : "").join("");
  const kind = (each) => {
    const { fontSize, fontWeight, textDecorationLine } = getComputedStyle(each);
    const size = parseFloat(fontSize) >= (fontWeight >= 700 ? 18.66 : 24) ? "large" : "small";
    const isWords = /[\\p{L}\\d]{2}/u.test(text(each)), link = each.closest("a");
    const inSentence = Boolean(link && text(link.parentElement));
    return [size, textDecorationLine, isWords, inSentence, ...paints(each)].join();
  };
  const shown = [...document.querySelectorAll("body, body :not(:disabled, [aria-disabled])")]
    .filter((each) => text(each) && each.checkVisibility({ visibilityProperty: true }));
  return [[...new Set(shown.map(kind))], document.documentElement.scrollWidth - innerWidth];
}"""
FAULTS = """async (chosen) => {
  if (!window.axe) loadAxe();
  const options = { ...chosen, resultTypes: ["violations"], preload: false, selectors: false };
  return (await axe.run(options)).violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}, at ${node.html}: ${node.failureSummary.replace(/\\s+/g, " ")}`),
  );
}"""


def run_axe(page, *, colours, others):
    if others:
        rules = {rule: {"enabled": colours} for rule in COLOUR_RULES}
        return page.evaluate(FAULTS, {"runOnly": {"type": "tag", "values": WCAG}, "rules": rules})
    return page.evaluate(FAULTS, {"runOnly": COLOUR_RULES}) if colours else []


class Inspector:
    """Gathers faults, so that one run names them all."""

    def __init__(self):
        self.faults, self.seen = [], []
        self.passed = set()  # the kinds of text in which axe has found no fault

    def check(self, page, label):
        size, last = page.viewport_size, None
        for screen, scheme in LOOKS:
            if screen is not last:
                page.set_viewport_size(screen)
                page.evaluate(NEXT_FRAME)
            page.emulate_media(color_scheme=scheme)
            kinds, extra = page.evaluate(SURVEY)
            is_new = not self.passed.issuperset(kinds)
            found, last = run_axe(page, colours=is_new, others=screen is not last), screen
            if not found:  # large text needs less contrast than small text does
                self.passed.update(kinds, (kind.replace("small", "large", 1) for kind in kinds))
            if extra > 0:
                found.append(f"sideways, by {extra} px")
            self.faults += [f"{label} ({screen['width']} px, {scheme}): {each}" for each in found]
        page.set_viewport_size(size)
        self.seen.append(label)

    def visit(self, page, address, label, status=200):
        assert page.goto(address).status == status, label
        self.check(page, label)
