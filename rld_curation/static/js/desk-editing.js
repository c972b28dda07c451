// Adding, correcting and deleting lines at the desk, and undoing it.

import { choose, draftOf, draw, fill, isDirty, keepCleared, resume, typed } from "./desk-form.js";
import { History } from "./desk-history.js";
import { adding, correcting, deleting, inverse, saveUrl } from "./desk-lines.js";
import { desk, form, lines, text } from "./desk-state.js";
import * as outbox from "./outbox.js";

/** Send operations that one undo takes back together. */
function perform(...operations) {
  const undoing = operations.map(inverse).reverse();
  const redoing = undoing.map(inverse).reverse();
  History.of(desk.section).forgetText();
  History.of(desk.section).add({
    undo: () => outbox.send(saveUrl, ...undoing),
    redo: () => outbox.send(saveUrl, ...redoing),
  });
  outbox.send(saveUrl, ...operations);
}

export function save() {
  if (!form.reportValidity()) return false;
  if (!text.value.trim() || !desk.section) {
    text.focus();
    return false;
  }
  if (desk.chosen && !desk.inserting) {
    perform(correcting(desk.chosen, typed()));
    choose(null);
  } else {
    perform(adding(typed(), desk.chosen?.uid));
    fill();
  }
  return true;
}

export function addAll(picked) {
  const above = desk.inserting ? desk.chosen.uid : undefined;
  if (picked.length) perform(...picked.map((line) => adding({ ...typed(), context: "", kind: "", ...line }, above)));
  text.focus();
}

export function fix(line) {
  if (!line) return;
  if (line.duplicate || line.fix)
    perform(line.duplicate ? deleting(line) : correcting(line, { ...line, text: line.fix }));
  if (desk.chosen) choose(null);
}

export function insert() {
  if (!desk.chosen || isDirty()) return;
  desk.inserting = true;
  fill();
  draw();
}

export function remove() {
  if (isDirty() && (!desk.chosen || desk.inserting)) {
    keepCleared(typed());
    return fill();
  }
  const line = desk.chosen ?? lines.all.at(-1);
  if (line) perform(deleting(line));
  if (desk.chosen) choose(null);
}

export function cancel() {
  const draft = isDirty() && draftOf();
  if (draft) History.of(desk.section).add({ isText: true, undo: () => resume(draft), redo: () => choose(null) });
  choose(null);
}

export function step(direction) {
  const history = History.of(desk.section);
  if (direction === "undo" && isDirty() && text.value) {
    // By the button: the form is undone before any saved line.
    const draft = draftOf();
    history.addUndone({ isText: true, undo: () => choose(null), redo: () => resume(draft) });
    choose(null);
  } else history[direction]();
  draw();
}
