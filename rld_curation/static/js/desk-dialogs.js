// The desk's dialogs. Each resolves to what was chosen, or to nothing.

import { deskUrl } from "./desk-lines.js";
import { byId, clone, json, post, slots } from "./dom.js";

function show(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "save"), { once: true }),
  );
}

function showError(dialog, error) {
  Object.assign(slots(dialog).error, { hidden: !error, textContent: error ?? "" });
}

export const preview = (text, pos, split = false) => json(post(`${deskUrl}preview/`, { text, pos, split }));

/** Go to a section by its number or name, creating it if it is new. The dialog stays until the server has answered. */
export async function askSection(book, section, tree, onReply) {
  const dialog = byId("new-section");
  const form = dialog.querySelector("form");
  form.reset();
  byId("known-sections").replaceChildren(...tree.map((each) => new Option(each.name)));
  showError(dialog);
  form.onsubmit = async (event) => {
    if (event.submitter.value !== "save") return;
    event.preventDefault();
    const reply = await json(post(`${deskUrl}section/`, { book, section, heading: form.elements.heading.value }));
    showError(dialog, reply.error);
    if (reply.error) return;
    onReply(reply);
    dialog.close();
  };
  await show(dialog);
}

/** Offer lines to tick. `load` is called again when the "split" box changes. */
async function pick(purpose, load) {
  const dialog = byId("pick");
  const list = dialog.querySelector("ol");
  const split = dialog.querySelector("[name=split]");
  let offered = [];
  const fill = async () => {
    const { lines = [], error, warning } = await load(split.checked);
    offered = lines;
    list.replaceChildren(...lines.map((line) => pickRow(line, purpose === "paste")));
    slots(dialog).none.hidden = Boolean(lines.length || error);
    showError(dialog, error || warning);
  };
  for (const each of dialog.querySelectorAll("[data-for]")) each.hidden = each.dataset.for !== purpose;
  split.onchange = fill;
  await fill();
  const answer = show(dialog);
  list.querySelector("input")?.focus();
  return (await answer) ? offered.filter((_, place) => list.children[place].querySelector("input").checked) : [];
}

function pickRow(line, ticked) {
  const [item, slot] = clone("pick-row");
  const words = line.words?.join(" · ");
  item.querySelector("input").checked = ticked;
  if (line.level) Object.assign(slot.level, { className: `level ${line.level}`, textContent: line.level });
  slot.text.textContent = line.text;
  slot.detail.textContent = [words !== line.text && words, line.pos, line.context, line.page]
    .filter(Boolean)
    .join(" — ");
  return item;
}

export const tickOtherBooks = (book, section) =>
  pick("tick", () => json(fetch(`${deskUrl}other-books/?book=${book}&section=${section}`)));

/** Without the server, the lines are still offered, only not split. */
export const checkPasted = (text, pos) =>
  pick("paste", async (split) => {
    const reply = await preview(text, pos, split);
    const lines = text
      .split(/[\r\n]+/)
      .map((line) => ({ text: line.trim() }))
      .filter((line) => line.text);
    return reply.error ? { lines, error: reply.error } : reply;
  });
