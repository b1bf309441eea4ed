// Select2 hides the select that a label names, and gives what it draws instead no name.
if (window.django && window.django.jQuery) {
  window.django.jQuery(() => {
    for (const select of document.querySelectorAll("select.admin-autocomplete")) {
      const [[label], widget] = [select.labels, select.nextElementSibling];
      if (!label || !widget) continue;
      if (!label.id) label.id = `${select.id}_label`;
      for (const drawn of widget.querySelectorAll("[role]:not([role=presentation])")) {
        drawn.setAttribute("aria-labelledby", label.id);
      }
    }
  });
}
