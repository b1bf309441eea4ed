// The buttons of the printable pages.
"use strict";

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button");
  if (!button) return;
  if ("print" in button.dataset) window.print();
  if (button.dataset.tick) {
    // "All" is those that the search shows; "none" leaves no hidden tick behind.
    const ticking = button.dataset.tick === "all";
    for (const box of button.form.querySelectorAll("[type=checkbox]")) {
      if (!ticking || !box.closest("[hidden]")) box.checked = ticking;
    }
  }
});
