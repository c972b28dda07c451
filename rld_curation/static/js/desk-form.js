// The desk's form: the line that it holds, and the completions and the preview under it.

import * as completer from "./completions.js";
import { preview } from "./desk-dialogs.js";
import { History } from "./desk-history.js";
import { saveUrl } from "./desk-lines.js";
import { context, desk, kind, lines, page, pos, start, text } from "./desk-state.js";
import { drawCompletions, drawCount, drawHistory, drawRows } from "./desk-view.js";
import { byId } from "./dom.js";
import * as outbox from "./outbox.js";

let carried = null; // The POS and page of new lines, set aside during a correction.
let previewTimer;
let unerased = ""; // The field's text before the keys that are now erasing it.

export function typed() {
  // A POS as printed, such as "n.m.", stays unless the tag is changed.
  const printedPos = desk.chosen && !desk.inserting && pos.value === desk.chosen.tag ? desk.chosen.pos : pos.value;
  return {
    book: start.book,
    section: desk.section.id,
    blind: desk.section.blind,
    text: text.value.trim(),
    pos: printedPos,
    context: context.value,
    page: page.value,
    kind: kind.value,
  };
}

/** Whether the form holds something that is not saved. */
export const isDirty = () =>
  desk.chosen && !desk.inserting
    ? Object.entries(typed()).some(
        ([name, value]) => !["blind", "section"].includes(name) && String(desk.chosen[name] ?? "") !== String(value),
      )
    : text.value.trim() !== "";

/** All that the form holds, and the line that it is about. */
export const draftOf = () => ({ ...typed(), tag: pos.value, chosen: desk.chosen, inserting: desk.inserting });

export const drawUndo = () => drawHistory(History.of(desk.section), desk.section && text.value && isDirty());

export function draw() {
  const all = lines.all;
  drawRows(all, desk.chosen, desk.inserting);
  byId("no-rows").hidden = !lines.isLoaded || all.length > 0;
  if (lines.isLoaded) {
    desk.section.count = all.length;
    drawCount(all.length);
  }
  drawUndo();
  outbox.showRefused(saveUrl, (item) => lines.again(item, desk.section?.blind));
}

export function fill(line = {}) {
  text.value = unerased = line.text ?? "";
  context.value = line.context ?? "";
  kind.value = line.kind ?? "";
  offer([]);
  clearTimeout(previewTimer);
  byId("words").textContent = "";
  drawUndo();
  text.focus();
}

export function choose(line) {
  if (line) carried ??= { tag: pos.value, page: page.value };
  const shown = line ?? carried;
  if (shown) [pos.value, page.value] = [shown.tag, shown.page ?? ""];
  if (!line) carried = null;
  [desk.chosen, desk.inserting] = [line, false];
  fill(line ?? {});
  draw();
}

export function resume(draft) {
  choose(draft.chosen);
  desk.inserting = draft.inserting;
  [pos.value, page.value] = [draft.tag, draft.page];
  fill(draft);
  draw();
}

/** Let undo bring back text that has left the field without being saved. */
export function keepCleared(line) {
  History.of(desk.section).add({ isText: true, undo: () => fill(line), redo: () => fill() });
  drawUndo();
}

/** However the field is emptied, undo brings its text back before it touches a saved line. */
export function watchErasing({ inputType = "" }) {
  const line = { ...typed(), text: unerased };
  if (text.value) {
    if (!inputType.startsWith("delete")) unerased = text.value;
    return;
  }
  if (unerased.trim() && inputType === "historyUndo")
    History.of(desk.section).addUndone({ isText: true, undo: () => fill(), redo: () => fill(line) });
  else if (unerased.trim()) keepCleared(line);
  unerased = "";
}

export function offer(words, place = 0) {
  [desk.completions, desk.completion] = [words, place];
  drawCompletions(words, place);
}

export function suggest() {
  const value = text.value.trimStart();
  const inSection = new Set(lines.all.map((line) => `${line.tag} ${line.text}`));
  offer(value && (!desk.chosen || desk.inserting) ? completer.complete(value, pos.value, inSection) : []);
}

export function previewWords() {
  const value = text.value;
  clearTimeout(previewTimer);
  byId("words").textContent = "";
  if (!/[^\p{L}-]/u.test(value.trim())) return;
  previewTimer = setTimeout(async () => {
    const { lines: [line] = [] } = await preview(value, pos.value);
    if (!line || text.value !== value) return;
    const none = line.unread ? `${byId("desk-words").dataset.unread} (${line.unread})` : kind.options[2].text;
    byId("words").textContent = `→ ${line.words.join(" · ") || none}`;
  }, 250);
}
