// The desk's grid, by keyboard alone: Enter and the arrows move between cells.
"use strict";

(() => {
  const form = document.querySelector("[data-grid]");
  const inputsOf = (element) => [...element.querySelectorAll("input[inputmode]")];
  const cells = inputsOf(form);
  const rows = [...form.querySelectorAll("tr, .totals .field")].map(inputsOf).filter((r) => r.length);

  function neighbour(cell, { key, shiftKey }) {
    const at = cells.indexOf(cell);
    const row = rows.findIndex((each) => each.includes(cell));
    const column = rows[row].indexOf(cell);
    const whole = cell.selectionEnd - cell.selectionStart === cell.value.length;
    if (key === "Enter") {
      return shiftKey ? cells[at - 1] : (cells[at + 1] || form.querySelector("[name=reason], .primary"));
    }
    if (key === "ArrowDown") return (rows[row + 1] || [])[column];
    if (key === "ArrowUp") return (rows[row - 1] || [])[column];
    if (key === "ArrowRight" && (whole || cell.selectionStart === cell.value.length)) return cells[at + 1];
    if (key === "ArrowLeft" && (whole || cell.selectionEnd === 0)) return cells[at - 1];
    return undefined;
  }

  function enter(control) {
    if (control) control.focus();
    if (control instanceof HTMLInputElement) control.select();
  }

  form.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      form.querySelector("button.primary").click();
    } else if (cells.includes(event.target)) {
      const next = neighbour(event.target, event);
      if (next || event.key === "Enter") event.preventDefault();
      enter(next);
    }
  });

  // Start at the hand that is off, or else where the typing left off.
  const faulty = form.querySelector(".faulty input, [aria-invalid=true]");
  const fresh = !form.querySelector("[data-focus]") && matchMedia("(pointer: fine)").matches;
  enter(faulty || (fresh && cells.find((cell) => cell.value === "")));
})();
