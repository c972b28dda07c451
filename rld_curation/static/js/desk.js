// The typing desk: its events, and its start.

import * as completer from "./completions.js";
import { checkPasted } from "./desk-dialogs.js";
import { addAll, fix } from "./desk-editing.js";
import { choose, draw, drawUndo, isDirty, previewWords, suggest, watchErasing } from "./desk-form.js";
import { commands, onKey, submit, take } from "./desk-keys.js";
import { deskUrl } from "./desk-lines.js";
import { keepDraft, openSection, refresh, setFinished } from "./desk-sections.js";
import { desk, form, kind, lines, pos, start, text } from "./desk-state.js";
import { drawTree } from "./desk-view.js";
import { byId } from "./dom.js";

const REFRESH_MS = 15_000;

lines.subscribe((reply) => {
  const saved = reply?.row;
  if (saved && !saved.fix && !saved.deleted) {
    for (const word of saved.words) completer.learn(word.headword, saved.tag);
  }
  draw();
  if (reply?.error || reply?.finished || (saved && saved.section !== desk.section?.id)) refresh();
});

document.addEventListener("keydown", onKey, true);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  submit();
});
text.addEventListener("input", (event) => {
  if (desk.section) watchErasing(event);
  drawUndo();
  suggest();
  previewWords();
});
text.addEventListener("paste", async (event) => {
  const pasted = event.clipboardData.getData("text").trim();
  if (!desk.section || (!/[\r\n\t]/.test(pasted) && (text.value || !/[,;]/.test(pasted)))) return;
  event.preventDefault();
  addAll(await checkPasted(pasted, pos.value));
});
for (const select of [pos, kind]) {
  select.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    text.focus();
  });
}
byId("finished").addEventListener("change", ({ target }) => {
  setFinished(target.checked);
  text.focus();
});
byId("completions").addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (event.target.matches("li")) take(event.target.textContent);
});
byId("desk").addEventListener("click", ({ target }) => {
  const line = lines.all.find((each) => each.uid === target.closest("[data-uid]")?.dataset.uid);
  const branch = target.closest("#tree button");
  if (target.matches(".flag")) fix(line);
  else if (line && !isDirty()) choose(line);
  else if (branch) openSection(desk.tree.find((each) => each.id === Number(branch.value)));
  if (line || branch) text.focus();
  const command = target.closest("[data-command]");
  if (command) text.focus();
  commands[command?.dataset.command]?.();
});
for (const dialog of document.querySelectorAll("dialog")) {
  dialog.addEventListener("close", () => {
    text.blur(); // After a click in a dialog, Chromium gives the field its focus back but not its caret.
    text.focus();
  });
}
addEventListener("pagehide", keepDraft);
addEventListener("focus", refresh);
setInterval(() => document.hidden || refresh(), REFRESH_MS);

drawTree(desk.tree, null);
draw();
const first =
  desk.tree.find((each) => each.id === start.section) ??
  desk.tree.find((each) => each.mine && !each.finished) ??
  desk.tree.find((each) => each.depth) ??
  desk.tree[0];
await Promise.all([
  openSection(first),
  completer.load(`${deskUrl}lexicon-words/?${byId("desk").dataset.stamp}`, `${deskUrl}book-words/`),
]);
if (!text.value && !pos.value) pos.value = lines.all.at(-1)?.tag ?? ""; // Carry on where the section stops.
byId("desk").dataset.ready = "";
