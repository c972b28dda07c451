// What each key and button of the desk does.

import { tickOtherBooks } from "./desk-dialogs.js";
import { addAll, cancel, fix, insert, remove, save, step } from "./desk-editing.js";
import { choose, isDirty, offer, suggest } from "./desk-form.js";
import { finishAndGoOn, neighbour, newSection, openSection } from "./desk-sections.js";
import { context, desk, form, kind, lines, page, pos, start, text } from "./desk-state.js";
import { byId } from "./dom.js";
import { isTyping, keyName } from "./keyboard.js";

export const commands = {
  help: () => byId("help").showModal(),
  tick: async () => desk.section && addAll(await tickOtherBooks(start.book, desk.section.id)),
  newSection,
  insert,
  remove,
  cancel,
  undo: () => step("undo"),
  redo: () => step("redo"),
};

/** A book's first line has no section to go in, so one is asked for. */
export function submit() {
  if (desk.section || !text.value.trim()) save();
  else if (form.reportValidity()) newSection();
}

export function take(word) {
  text.value = word;
  submit();
}

function move(step) {
  const { completions, completion } = desk;
  if (completions.length) return offer(completions, (completion + step + completions.length) % completions.length);
  if (isDirty()) return; // An arrow never throws away typed text.
  const all = lines.all;
  const place = desk.chosen ? all.findIndex((line) => line.uid === desk.chosen.uid) : all.length;
  if (place + step >= 0) choose(all[place + step] ?? null);
}

const keys = {
  PageDown: () => openSection(neighbour(1)),
  PageUp: () => openSection(neighbour(-1)),
  "Alt+s": commands.newSection,
  "Alt+t": commands.tick,
  "Alt+p": () => page.select(),
  "Alt+c": () => {
    if (!text.value && !desk.chosen && lines.all.length) choose(lines.all.at(-1)); // For the line just saved.
    context.focus();
  },
  "Alt+l": () => {
    kind.selectedIndex = (kind.selectedIndex + 1) % kind.length;
  },
  "Alt+i": commands.insert,
  "Alt+x": commands.remove,
  F1: commands.help,
  F2: () =>
    fix(lines.all.findLast((line) => (desk.chosen ? line.uid === desk.chosen.uid : line.duplicate || line.fix))),
  "Control+Enter": finishAndGoOn,
  Escape: () => (desk.completions.length ? offer([]) : desk.chosen ? commands.cancel() : text.focus()),
};
[..."0123456789"].forEach((digit) => {
  keys[`Alt+${digit}`] = () => {
    pos.selectedIndex = Number(digit);
    suggest();
  };
});

const HISTORY_KEYS = { "Control+z": commands.undo, "Control+Shift+z": commands.redo, "Control+y": commands.redo };

/** Keys that keep their usual meaning outside the entry field, or once something is typed in it. */
function fieldKey(event, name) {
  if (name === "Tab" && !event.shiftKey && desk.completions.length)
    return () => take(desk.completions[desk.completion]);
  if (name === "ArrowUp" || name === "ArrowDown") return () => move(name === "ArrowUp" ? -1 : 1);
  if (!text.value) return HISTORY_KEYS[name];
}

export function onKey(event) {
  if (event.target.closest("dialog")) return;
  const [name, isInField] = [keyName(event), event.target.matches("input:not([type=checkbox]), select")];
  const act = keys[name] ?? (event.target === text ? fieldKey(event, name) : !isInField && HISTORY_KEYS[name]);
  if (act) {
    event.preventDefault();
    act();
  } else if (isTyping(event) && !isInField) {
    text.focus(); // A letter typed anywhere lands in the field.
  }
}
