"""Looks at what a browser shows, on a phone and on a desktop, in light and in dark."""

from axe_playwright_python.base import AXE_SCRIPT

from tests.support.browsers import DESKTOP, PHONE

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
EVERY_RULE = {"type": "tag", "values": WCAG}
# A scheme changes colours and nothing else, so the second needs only the rules that read them.
COLOUR_RULES = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
LOOKS = [
    (PHONE, "light", EVERY_RULE),
    (DESKTOP, "dark", EVERY_RULE),
    (DESKTOP, "light", COLOUR_RULES),
    (PHONE, "dark", COLOUR_RULES),
]

FAULTS = """async (runOnly) => {
  for (const animation of document.getAnimations()) animation.cancel();
  const options = { runOnly, resultTypes: ["violations"], preload: false };
  const faults = (await axe.run(options)).violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}, at ${node.target}: ${node.failureSummary.replace(/\\s+/g, " ")}`),
  );
  const extra = document.documentElement.scrollWidth - innerWidth;
  return extra > 0 ? [...faults, `sideways, by ${extra} px`] : faults;
}"""


class Inspector:
    """Gathers faults, so that one run names them all."""

    def __init__(self):
        self.faults, self.seen, self.looks = [], [], LOOKS

    def check(self, page, label):
        size = page.viewport_size
        # The content security policy would refuse a script tag.
        if not page.evaluate("() => 'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for screen, scheme, rules in self.looks:
            page.set_viewport_size(screen)
            page.emulate_media(color_scheme=scheme)
            where = f"{label} ({screen['width']} px, {scheme})"
            self.faults += [f"{where}: {fault}" for fault in page.evaluate(FAULTS, rules)]
        page.set_viewport_size(size)
        self.seen.append(label)

    def visit(self, page, address, label, status=200):
        assert page.goto(address).status == status, label
        self.check(page, label)
