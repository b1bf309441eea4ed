"""Looks at what a browser shows, on a phone and on a desktop, in light and in dark."""

from tests.support.browsers import DESKTOP, PHONE

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
EVERY_RULE = {"type": "tag", "values": WCAG}
# A scheme changes colours and nothing else, so the second needs only the rules that read them.
# They are slow, so that look is spared them unless it shows a kind of text not yet passed.
COLOUR_RULES = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
LOOKS = [
    (PHONE, "light", EVERY_RULE),
    (DESKTOP, "dark", EVERY_RULE),
    (DESKTOP, "light", COLOUR_RULES),
    (PHONE, "dark", COLOUR_RULES),
]

# Each kind of text in view: its colour, what lies behind it, and whether it may count as large.
PALETTE = """() => {
  for (const animation of document.getAnimations()) animation.cancel();
  const paints = (each) => {
    if (!each) return [];
    const { color, backgroundColor, backgroundImage, opacity } = getComputedStyle(each);
    const own = [color, backgroundColor, backgroundImage, opacity].join();
    return [own, ...paints(each.parentElement)];
  };
  const hasText = (each) => each.matches("input, select, textarea")
    || [...each.childNodes].some((node) => node instanceof Text && node.data.trim());
  const shown = [...document.querySelectorAll("body, body :not(:disabled)")]
    .filter((each) => hasText(each) && each.checkVisibility({ visibilityProperty: true }));
  return [...new Set(shown.map((each) => {
    const { fontSize, fontWeight, textDecorationLine } = getComputedStyle(each);
    const size = parseFloat(fontSize) >= (fontWeight >= 700 ? 18.66 : 24) ? "large" : "small";
    return [size, textDecorationLine, ...new Set(paints(each))].join();
  }))];
}"""
FAULTS = """async (runOnly) => {
  const options = { runOnly, resultTypes: ["violations"], preload: false, selectors: false };
  return (await axe.run(options)).violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}, at ${node.html}: ${node.failureSummary.replace(/\\s+/g, " ")}`),
  );
}"""
OVERFLOW = "() => document.documentElement.scrollWidth - innerWidth"


class Inspector:
    """Gathers faults, so that one run names them all."""

    def __init__(self):
        self.faults, self.seen, self.looks = [], [], LOOKS
        self.passed = set()  # the kinds of text in which axe has found no fault

    def check(self, page, label):
        size = page.viewport_size
        for screen, scheme, rules in self.looks:
            page.set_viewport_size(screen)
            page.emulate_media(color_scheme=scheme)
            palette = set(page.evaluate(PALETTE))
            nothing_new = rules is COLOUR_RULES and palette <= self.passed
            found = [] if nothing_new else page.evaluate(FAULTS, rules)
            if not found:  # large text needs less contrast than small text does
                self.passed |= palette | {kind.replace("small", "large", 1) for kind in palette}
            if (extra := page.evaluate(OVERFLOW)) > 0:
                found.append(f"sideways, by {extra} px")
            self.faults += [f"{label} ({screen['width']} px, {scheme}): {each}" for each in found]
        page.set_viewport_size(size)
        self.seen.append(label)

    def visit(self, page, address, label, status=200):
        assert page.goto(address).status == status, label
        self.check(page, label)
