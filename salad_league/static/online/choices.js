// A player's colours and pace stay with their browser.

for (const control of document.querySelectorAll("[data-kept]")) {
  const key = `salad:online:${control.id}`;
  const property = control.type === "checkbox" ? "checked" : "value";
  try {
    const chosen = JSON.parse(localStorage.getItem(key));
    if (chosen !== null) control[property] = chosen;
    control.addEventListener("change", () =>
      localStorage.setItem(key, JSON.stringify(control[property])),
    );
  } catch {
    // Where storage is withheld, the choice lasts as long as the page.
  }
}
