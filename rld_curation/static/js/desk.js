// The typing desk: what each key does.

import * as completer from "./completions.js";
import { askSection, checkPasted, preview, tickOtherBooks } from "./desk-dialogs.js";
import { adding, correcting, deleting, deskUrl, Lines, saveUrl } from "./desk-lines.js";
import { drawCompletions, drawCount, drawRows, drawTree } from "./desk-view.js";
import { byId, keyName, uuid } from "./dom.js";
import * as outbox from "./outbox.js";

const start = JSON.parse(byId("desk-state").textContent);
const form = byId("typing");
const { text, pos, page, context, kind } = form.elements;
const lines = new Lines(start.book, (saved) => {
  if (saved && !saved.fix && !saved.deleted) saved.words.forEach((word) => completer.learn(word.headword, saved.tag));
  draw();
});

let tree = start.tree;
let section = null;
let chosen = null; // The line being corrected, as it was when chosen, or the one to insert above.
let inserting = false;
let carried = null; // The POS and page of new lines, set aside during a correction.
let completions = [];
let completion = 0;
let previewTimer;

/** Whether the form holds something that is not saved. */
const isDirty = () =>
  chosen && !inserting ? Object.entries(typed()).some(([name, value]) => String(chosen[name] ?? "") !== String(value)) : text.value.trim() !== "";

/** What is typed belongs to the section that it was typed in: save it, or stay. */
const mayLeave = () => !section || !isDirty() || save();

function draw() {
  const all = lines.all;
  drawRows(all, chosen, inserting);
  byId("no-rows").hidden = !lines.isLoaded || all.length > 0;
  if (lines.isLoaded) drawCount((section.count = all.length));
  outbox.showRefused(saveUrl, (item) => lines.again(item));
}

async function openSection(next) {
  if (!next || !mayLeave()) return;
  if (chosen) choose(null);
  section = next;
  drawTree(tree, section);
  const address = new URL(location);
  address.search = new URLSearchParams({ ...Object.fromEntries(address.searchParams), book: start.book, section: section.id });
  history.replaceState(null, "", address);
  for (const link of document.querySelectorAll("[data-book]")) link.search = `?book=${link.dataset.book}&section=${section.id}`;
  const [opening, carriedPage] = [lines.open(section.id), page.value];
  draw();
  await opening;
  // A section that has lines goes on from its own page, unless one was chosen meanwhile or a scan gives it.
  const lastPage = lines.all.at(-1)?.page;
  if (section === next && lastPage && page.value === carriedPage && !page.defaultValue) page.value = lastPage;
}

const neighbour = (step) => tree[tree.indexOf(section) + step];

function typed() {
  // A POS as printed, such as "n.m.", stays unless the tag is changed.
  const printedPos = chosen && !inserting && pos.value === chosen.tag ? chosen.pos : pos.value;
  return { book: start.book, section: section.id, text: text.value.trim(), pos: printedPos, context: context.value, page: page.value, kind: kind.value };
}

function fill(line = {}) {
  text.value = line.text ?? "";
  context.value = line.context ?? "";
  kind.value = line.kind ?? "";
  offer([]);
  clearTimeout(previewTimer);
  byId("words").textContent = "";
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
    lines.do(correcting(chosen, typed()));
    choose(null);
  } else {
    lines.do(adding(typed(), chosen?.uid));
    fill();
  }
  return true;
}

function addAll(picked) {
  const above = inserting ? chosen.uid : undefined;
  if (picked.length) lines.do(...picked.map((line) => adding({ ...typed(), context: "", kind: "", ...line }, above)));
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
  if (line.duplicate || line.fix) lines.do(line.duplicate ? deleting(line) : correcting(line, { ...line, text: line.fix }));
  if (chosen) choose(null);
}

function setFinished(finished) {
  if (!section || (finished && section.blind && !confirm(byId("desk-words").dataset.reveal))) return drawTree(tree, section);
  section.finished = finished;
  outbox.send(saveUrl, { operation: finished ? "finish" : "reopen", uid: uuid(), book: start.book, section: section.id });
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
};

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
  "Alt+l": () => (kind.selectedIndex = (kind.selectedIndex + 1) % kind.length),
  "Alt+i": () => {
    if (!chosen || isDirty()) return;
    inserting = true;
    fill();
    draw();
  },
  "Alt+x": () => {
    if (isDirty() && (!chosen || inserting)) return fill();
    const line = chosen ?? lines.all.at(-1);
    if (line) lines.do(deleting(line));
    if (chosen) choose(null);
  },
  F2: () => fix(lines.all.findLast((line) => (chosen ? line.uid === chosen.uid : line.duplicate || line.fix))),
  "Control+Enter": () => {
    if (!mayLeave()) return;
    setFinished(true);
    if (section?.finished) openSection(neighbour(1));
  },
  Escape: () => (completions.length ? offer([]) : chosen ? choose(null) : text.focus()),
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
  if (!text.value && event.key === "?") return commands.help;
  if (!text.value && name === "Control+z") return () => lines.undo();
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
    if (line && text.value === value) byId("words").textContent = `→ ${line.words.join(" · ") || kind.options[2].text}`;
  }, 250);
}

document.addEventListener("keydown", (event) => {
  const name = keyName(event);
  if (!name || event.target.closest("dialog")) return;
  const act = keys[name] ?? (event.target === text ? fieldKey(event, name) : null);
  if (act) {
    event.preventDefault();
    act();
  } else if (event.key.length === 1 && event.key !== " " && !name.includes("+") && !event.target.matches("input, select")) {
    text.focus(); // A letter typed anywhere lands in the field.
  }
}, true);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  save();
});
text.addEventListener("input", () => {
  suggest();
  previewWords();
});
text.addEventListener("paste", async (event) => {
  const pasted = event.clipboardData.getData("text").trim();
  if (!section || !/[\r\n\t]/.test(pasted) && (text.value || !/[,;]/.test(pasted))) return;
  event.preventDefault();
  addAll(await checkPasted(pasted, pos.value));
});
for (const select of [pos, kind]) select.addEventListener("keydown", (event) => event.key === "Enter" && (event.preventDefault(), text.focus()));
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
  commands[target.closest("[data-command]")?.dataset.command]?.();
});
for (const dialog of document.querySelectorAll("dialog")) dialog.addEventListener("close", () => text.focus());

drawTree(tree, null);
draw();
const first = tree.find((each) => each.id === start.section) ?? tree.find((each) => each.mine && !each.finished) ?? tree.find((each) => each.depth) ?? tree[0];
await Promise.all([openSection(first), completer.load(`${deskUrl}lexicon-words/?${byId("desk").dataset.stamp}`, `${deskUrl}book-words/`)]);
if (!text.value && !pos.value) pos.value = lines.all.at(-1)?.tag ?? ""; // Carry on where the section stops.
byId("desk").dataset.ready = "";
