// Select2 hides the select that a label names, and gives what it draws instead no name.
window.django?.jQuery?.(() => {
  for (const select of document.querySelectorAll("select.admin-autocomplete")) {
    const [label] = select.labels;
    if (!label) continue;
    label.id ||= `${select.id}_label`;
    for (const drawn of select.nextElementSibling?.querySelectorAll("[role]") ?? []) {
      if (drawn.role !== "presentation") drawn.setAttribute("aria-labelledby", label.id);
    }
  }
});
