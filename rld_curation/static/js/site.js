// What every page does: keys, dialogs, and sending what a closed tab left unsent.

import { byId, slots } from "./dom.js";
import "./forms.js";
import { keyName, showOwnKeys } from "./keyboard.js";
import "./outbox.js";

const FIELD = "input:not([type=checkbox], [type=radio]), textarea, select";
const STOP = "input:not([type=hidden]), button:not([hidden], :disabled)";

/** In a [data-rows] list, the arrows go from row to row. */
function moveInRows(step) {
  const list =
    document.activeElement.closest("[data-rows]") ??
    document.querySelector("dialog[open] [data-rows], main [data-rows]:not(dialog *)");
  if (!list) return false;
  const isReachable = (row) => row.querySelector(STOP) || row.contains(document.activeElement);
  const rows = list.matches("tbody, ol") ? [...list.children].filter(isReachable) : [...list.querySelectorAll(STOP)];
  const row = rows[rows.findIndex((each) => each.contains(document.activeElement)) + step];
  (row?.matches(STOP) ? row : (row?.querySelector("[type=radio]:checked") ?? row?.querySelector(STOP)))?.focus();
  return true;
}

/** A [data-key] control answers its key. One that each row has answers for the row in focus. */
function press(name) {
  const selector = `[data-key="${CSS.escape(name)}"]`;
  const control =
    document.activeElement.closest("tr")?.querySelector(selector) ?? document.querySelector(`${selector}:not(tr *)`);
  if (!control) return false;
  if (control.matches(FIELD)) control.focus();
  else control.click();
  if (control.matches("[data-rows] [type=radio]")) moveInRows(1);
  if (control.matches("summary")) control.parentElement.querySelector("input:not([type=hidden]), select")?.focus();
  return true;
}

document.addEventListener("keydown", (event) => {
  const name = keyName(event);
  if (!name || event.defaultPrevented) return;
  const target = event.target;
  // In a [data-lets-keys] list the arrows choose, and the other keys still answer the page.
  const typing = target.matches(FIELD) && !(target.matches("[data-lets-keys]") && name.length === 1);
  const step =
    { ArrowDown: 1, ArrowUp: -1 }[name] ?? (name === "Enter" && target.matches("[data-rows] > input") ? 1 : 0);
  let handled = false;
  if (step && (!typing || target.matches("[data-rows] > input"))) handled = moveInRows(step);
  else if (target.closest("dialog")) return;
  else if (name === "Escape" && target.closest("details[name]")) {
    target.closest("details").open = false;
    target.blur();
  } else if (!event.repeat && (!typing || name.startsWith("Control+"))) handled = press(name);
  // Enter on a ticked row must not send the whole page.
  if (handled || (name === "Enter" && target.matches("tr :is([type=checkbox], [type=radio])"))) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const opener = target.closest("[data-dialog]");
  if (!opener) return;
  const dialog = byId(opener.dataset.dialog);
  slots(dialog).value.value = opener.value;
  slots(dialog).subject.textContent = opener.dataset.subject;
  dialog.showModal();
});

document.addEventListener(
  "change",
  ({ target }) => {
    if (!target.matches("[data-tick-all]")) return;
    for (const box of target.closest("table").querySelectorAll("tbody [type=checkbox]")) box.checked = target.checked;
  },
  true,
);

document.addEventListener("submit", (event) => {
  if (lastRow && event.submitter?.closest("tr, dialog"))
    sessionStorage.setItem(location.pathname, lastRow.sectionRowIndex);
});

// After acting on one row, carry on from the row that has taken its place.
let lastRow;
document.addEventListener("focusin", ({ target }) => {
  lastRow = target.closest("tbody[data-rows] > tr") ?? lastRow;
});
const place = sessionStorage.getItem(location.pathname);
sessionStorage.removeItem(location.pathname);
const rows = document.querySelector("tbody[data-rows]")?.rows;
if (place !== null) rows?.[Math.min(place, rows.length - 1)]?.querySelector(STOP)?.focus();

document.addEventListener("focusin", ({ target }) => target.matches("[data-select]") && target.select());
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.requestConfig.verb === "post") byId("failed").hidden = detail.successful;
});
document.querySelector("[data-reload]")?.addEventListener("click", () => location.reload());
showOwnKeys();
