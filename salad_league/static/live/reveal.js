/** Scrolls no further than it takes to bring the element, if there is one, into sight. */
export function reveal(element) {
  if (!element) return;
  // An old Safari ignores `block`, and would put the element at the top at every tap.
  if ("scrollBehavior" in element.style) element.scrollIntoView({ block: "nearest" });
  else element.scrollIntoViewIfNeeded(false);
}
