// A shared page is the same for everyone but for this script's tag, which names the visitor.
"use strict";

{
  const own = `[data-player="${document.currentScript.dataset.visitor}"]`;
  const pickOut = () => document.querySelectorAll(own).forEach((row) => row.classList.add("me"));
  pickOut();
  document.addEventListener("live:updated", pickOut);
}
