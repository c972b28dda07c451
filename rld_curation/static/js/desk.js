// The typing desk: what each key does.

import * as completer from "./completions.js";
import { askSection, checkPasted, preview, tickOtherBooks } from "./desk-dialogs.js";
import { History } from "./desk-history.js";
import { adding, correcting, deleting, deskUrl, inverse, Lines, saveUrl } from "./desk-lines.js";
import { drawCompletions, drawCount, drawHistory, drawNews, drawRows, drawTree } from "./desk-view.js";
import { byId, json, uuid } from "./dom.js";
import { isTyping, keyName } from "./keyboard.js";
import * as outbox from "./outbox.js";

const REFRESH_MS = 15_000;
const start = JSON.parse(byId("desk-state").textContent);
const form = byId("typing");
const { text, pos, page, context, kind } = form.elements;
const lines = new Lines(start.book, (reply) => {
  const saved = reply?.row;
  if (saved && !saved.fix && !saved.deleted) {
    for (const word of saved.words) completer.learn(word.headword, saved.tag);
  }
  draw();
  if (reply?.error || reply?.finished || (saved && saved.section !== section?.id)) refresh();
});

let tree = start.tree;
let section = null;
let chosen = null; // The line being corrected, as it was when chosen, or the one to insert above.
let inserting = false;
let carried = null; // The POS and page of new lines, set aside during a correction.
let completions = [];
let completion = 0;
let previewTimer;
let unerased = ""; // The field's text before the keys that are now erasing it.

/** Whether the form holds something that is not saved. */
const isDirty = () =>
  chosen && !inserting
    ? Object.entries(typed()).some(
        ([name, value]) => !["blind", "section"].includes(name) && String(chosen[name] ?? "") !== String(value),
      )
    : text.value.trim() !== "";

/** What is typed belongs to the section that it was typed in: save it, or stay. */
const mayLeave = () => !section || !isDirty() || save();

const drawUndo = () => drawHistory(History.of(section), section && text.value && isDirty());

function draw() {
  const all = lines.all;
  drawRows(all, chosen, inserting);
  byId("no-rows").hidden = !lines.isLoaded || all.length > 0;
  if (lines.isLoaded) {
    section.count = all.length;
    drawCount(all.length);
  }
  drawUndo();
  outbox.showRefused(saveUrl, (item) => lines.again(item, section?.blind));
}

/** Send operations that one undo takes back together. */
function perform(...operations) {
  const undoing = operations.map(inverse).reverse();
  const redoing = undoing.map(inverse).reverse();
  History.of(section).forgetText();
  History.of(section).add({
    undo: () => outbox.send(saveUrl, ...undoing),
    redo: () => outbox.send(saveUrl, ...redoing),
  });
  outbox.send(saveUrl, ...operations);
}

/** Let undo bring back text that has left the field without being saved. */
function keepCleared(line) {
  History.of(section).add({ isText: true, undo: () => fill(line), redo: () => fill() });
  drawUndo();
}

const draftKey = () => `rld-draft:${document.body.dataset.outbox}:${start.book}:${section?.id}`;

/** Follow what others have done to the tree: a merge, or the start or the end of a blind typing. */
async function refresh() {
  const asked = section;
  const reply = await json(fetch(`${deskUrl}tree/?book=${start.book}&section=${asked?.id ?? ""}`));
  if (reply.error || !asked || asked !== section) return;
  const now = reply.tree.find((each) => each.id === reply.section) ?? reply.tree[0];
  const news =
    now?.id !== asked.id ? "section-moved" : now.blind !== asked.blind && (now.blind ? "blind-begun" : "blind-over");
  const hasUnsent = outbox.waiting(saveUrl).some((item) => !item.error);
  if (!news && (hasUnsent || JSON.stringify(tree) === JSON.stringify(reply.tree))) return;
  [tree, section] = [reply.tree, now ?? null];
  if (!news || !now) return drawTree(tree, section);
  if (now.blind !== asked.blind) [chosen, inserting] = [null, false];
  drawNews(news);
  await showSection();
}

async function openSection(next) {
  if (!next || !mayLeave()) return;
  if (chosen) choose(null);
  section = next;
  drawNews(null);
  const draft = JSON.parse(sessionStorage.getItem(draftKey()));
  sessionStorage.removeItem(draftKey());
  if (draft && !text.value) resume(draft);
  await showSection();
}

/** All that the form holds, and the line that it is about. */
const draftOf = () => ({ ...typed(), tag: pos.value, chosen, inserting });

function resume(draft) {
  choose(draft.chosen);
  inserting = draft.inserting;
  [pos.value, page.value] = [draft.tag, draft.page];
  fill(draft);
  draw();
}

async function showSection() {
  const shown = section;
  drawTree(tree, section);
  const address = new URL(location);
  address.search = new URLSearchParams({
    ...Object.fromEntries(address.searchParams),
    book: start.book,
    section: section.id,
  });
  window.history.replaceState(null, "", address);
  for (const link of document.querySelectorAll("[data-book]"))
    link.search = `?book=${link.dataset.book}&section=${section.id}`;
  const [opening, carriedPage] = [lines.open(section.id), page.value];
  draw();
  await opening;
  // A section that has lines goes on from its own page, unless one was chosen meanwhile or a scan gives it.
  const lastPage = lines.all.at(-1)?.page;
  if (section === shown && lastPage && !text.value && page.value === carriedPage && !page.defaultValue)
    page.value = lastPage;
}

const neighbour = (step) => tree[tree.indexOf(section) + step];

function typed() {
  // A POS as printed, such as "n.m.", stays unless the tag is changed.
  const printedPos = chosen && !inserting && pos.value === chosen.tag ? chosen.pos : pos.value;
  return {
    book: start.book,
    section: section.id,
    blind: section.blind,
    text: text.value.trim(),
    pos: printedPos,
    context: context.value,
    page: page.value,
    kind: kind.value,
  };
}

function fill(line = {}) {
  text.value = unerased = line.text ?? "";
  context.value = line.context ?? "";
  kind.value = line.kind ?? "";
  offer([]);
  clearTimeout(previewTimer);
  byId("words").textContent = "";
  drawUndo();
  text.focus();
}

function choose(line) {
  if (line) carried ??= { tag: pos.value, page: page.value };
  const shown = line ?? carried;
  if (shown) [pos.value, page.value] = [shown.tag, shown.page ?? ""];
  if (!line) carried = null;
  [chosen, inserting] = [line, false];
  fill(line ?? {});
  draw();
}

function save() {
  if (!form.reportValidity()) return false;
  if (!text.value.trim() || !section) {
    if (text.value.trim()) commands.newSection();
    else text.focus();
    return false;
  }
  if (chosen && !inserting) {
    perform(correcting(chosen, typed()));
    choose(null);
  } else {
    perform(adding(typed(), chosen?.uid));
    fill();
  }
  return true;
}

function addAll(picked) {
  const above = inserting ? chosen.uid : undefined;
  if (picked.length) perform(...picked.map((line) => adding({ ...typed(), context: "", kind: "", ...line }, above)));
  text.focus();
}

function offer(words, place = 0) {
  [completions, completion] = [words, place];
  drawCompletions(words, place);
}

function take(word) {
  text.value = word;
  save();
}

function move(step) {
  if (completions.length) return offer(completions, (completion + step + completions.length) % completions.length);
  if (isDirty()) return; // An arrow never throws away typed text.
  const all = lines.all;
  const place = chosen ? all.findIndex((line) => line.uid === chosen.uid) : all.length;
  if (place + step >= 0) choose(all[place + step] ?? null);
}

function fix(line) {
  if (!line) return;
  if (line.duplicate || line.fix)
    perform(line.duplicate ? deleting(line) : correcting(line, { ...line, text: line.fix }));
  if (chosen) choose(null);
}

function setFinished(finished) {
  if (!section || (finished && section.blind && !confirm(byId("desk-words").dataset.reveal)))
    return drawTree(tree, section);
  section.finished = finished;
  outbox.send(saveUrl, {
    operation: finished ? "finish" : "reopen",
    uid: uuid(),
    book: start.book,
    section: section.id,
    blind: section.blind,
  });
  drawTree(tree, section);
}

const commands = {
  help: () => byId("help").showModal(),
  tick: async () => section && addAll(await tickOtherBooks(start.book, section.id)),
  newSection: () =>
    askSection(start.book, section?.id, tree, (reply) => {
      tree = reply.tree;
      openSection(tree.find((each) => each.id === reply.section));
    }),
  insert: () => {
    if (!chosen || isDirty()) return;
    inserting = true;
    fill();
    draw();
  },
  remove: () => {
    if (isDirty() && (!chosen || inserting)) {
      keepCleared(typed());
      return fill();
    }
    const line = chosen ?? lines.all.at(-1);
    if (line) perform(deleting(line));
    if (chosen) choose(null);
  },
  cancel: () => {
    const draft = isDirty() && draftOf();
    if (draft) History.of(section).add({ isText: true, undo: () => resume(draft), redo: () => choose(null) });
    choose(null);
  },
  undo: () => step("undo"),
  redo: () => step("redo"),
};

function step(direction) {
  const history = History.of(section);
  if (direction === "undo" && isDirty() && text.value) {
    // By the button: the form is undone before any saved line.
    const draft = draftOf();
    history.addUndone({ isText: true, undo: () => choose(null), redo: () => resume(draft) });
    choose(null);
  } else history[direction]();
  draw();
}

const keys = {
  PageDown: () => openSection(neighbour(1)),
  PageUp: () => openSection(neighbour(-1)),
  "Alt+s": commands.newSection,
  "Alt+t": commands.tick,
  "Alt+p": () => page.select(),
  "Alt+c": () => {
    if (!text.value && !chosen && lines.all.length) choose(lines.all.at(-1)); // For the line just saved.
    context.focus();
  },
  "Alt+l": () => {
    kind.selectedIndex = (kind.selectedIndex + 1) % kind.length;
  },
  "Alt+i": commands.insert,
  "Alt+x": commands.remove,
  F1: commands.help,
  F2: () => fix(lines.all.findLast((line) => (chosen ? line.uid === chosen.uid : line.duplicate || line.fix))),
  "Control+Enter": () => {
    if (!mayLeave()) return;
    setFinished(true);
    if (section?.finished) openSection(neighbour(1));
  },
  Escape: () => (completions.length ? offer([]) : chosen ? commands.cancel() : text.focus()),
};
[..."0123456789"].forEach((digit) => {
  keys[`Alt+${digit}`] = () => {
    pos.selectedIndex = Number(digit);
    suggest();
  };
});

/** Keys that keep their usual meaning outside the entry field, or once something is typed in it. */
function fieldKey(event, name) {
  if (name === "Tab" && !event.shiftKey && completions.length) return () => take(completions[completion]);
  if (name === "ArrowUp" || name === "ArrowDown") return () => move(name === "ArrowUp" ? -1 : 1);
  if (!text.value) return HISTORY_KEYS[name];
}

const HISTORY_KEYS = { "Control+z": commands.undo, "Control+Shift+z": commands.redo, "Control+y": commands.redo };

/** However the field is emptied, undo brings its text back before it touches a saved line. */
function watchErasing({ inputType = "" }) {
  const line = { ...typed(), text: unerased };
  if (text.value) {
    if (!inputType.startsWith("delete")) unerased = text.value;
    return;
  }
  if (unerased.trim() && inputType === "historyUndo")
    History.of(section).addUndone({ isText: true, undo: () => fill(), redo: () => fill(line) });
  else if (unerased.trim()) keepCleared(line);
  unerased = "";
}

function suggest() {
  const value = text.value.trimStart();
  const inSection = new Set(lines.all.map((line) => `${line.tag} ${line.text}`));
  offer(value && (!chosen || inserting) ? completer.complete(value, pos.value, inSection) : []);
}

function previewWords() {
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

document.addEventListener(
  "keydown",
  (event) => {
    if (event.target.closest("dialog")) return;
    const [name, isInField] = [keyName(event), event.target.matches("input:not([type=checkbox]), select")];
    const act = keys[name] ?? (event.target === text ? fieldKey(event, name) : !isInField && HISTORY_KEYS[name]);
    if (act) {
      event.preventDefault();
      act();
    } else if (isTyping(event) && !isInField) {
      text.focus(); // A letter typed anywhere lands in the field.
    }
  },
  true,
);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
text.addEventListener("input", (event) => {
  if (section) watchErasing(event);
  drawUndo();
  suggest();
  previewWords();
});
text.addEventListener("paste", async (event) => {
  const pasted = event.clipboardData.getData("text").trim();
  if (!section || (!/[\r\n\t]/.test(pasted) && (text.value || !/[,;]/.test(pasted)))) return;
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
  else if (branch) openSection(tree.find((each) => each.id === Number(branch.value)));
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
addEventListener("pagehide", () => {
  if (section && isDirty()) sessionStorage.setItem(draftKey(), JSON.stringify(draftOf()));
});
addEventListener("focus", refresh);
setInterval(() => document.hidden || refresh(), REFRESH_MS);

drawTree(tree, null);
draw();
const first =
  tree.find((each) => each.id === start.section) ??
  tree.find((each) => each.mine && !each.finished) ??
  tree.find((each) => each.depth) ??
  tree[0];
await Promise.all([
  openSection(first),
  completer.load(`${deskUrl}lexicon-words/?${byId("desk").dataset.stamp}`, `${deskUrl}book-words/`),
]);
if (!text.value && !pos.value) pos.value = lines.all.at(-1)?.tag ?? ""; // Carry on where the section stops.
byId("desk").dataset.ready = "";
