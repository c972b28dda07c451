// Checking a scanned page: accept, correct or dismiss each line that was read.

import { byId, clone, setCurrent } from "./dom.js";
import { keyName } from "./keyboard.js";
import * as outbox from "./outbox.js";

const url = byId("scan").dataset.url;
const words = byId("scan-words").dataset;
const start = JSON.parse(byId("scan-state").textContent);
const saved = new Map(start.scan_lines.map((line) => [line.id, line]));
const form = byId("typing");
const { text, role, pos, section } = form.elements;
const roleNames = Object.fromEntries([...role.options].map((option) => [option.value, option.text]));
let steps = []; // For undo: the lines that each key accepted or gave a place, as they were.
const hasKeyboard = matchMedia("(pointer: fine)").matches; // A phone's would rise at every line.
let current = 0;

const views = start.scan_lines.map((line, place) => {
  const [item, slot] = clone("row");
  const box = document.createElementNS("http://www.w3.org/2000/svg", "rect");
  for (const [index, value] of line.box.split(" ").entries())
    box.setAttribute(["x", "y", "width", "height"][index], value);
  item.onclick = box.onclick = () => go(place);
  byId("rows").append(item);
  byId("paper").append(box);
  return { item, slot, box };
});

/** The saved lines, with what is still in the outbox laid over them. */
function lines() {
  const all = new Map(saved);
  for (const { fields, error } of outbox.waiting(url)) {
    const line = all.get(fields.line);
    if (error || !line) continue;
    const pos = "pos" in fields && { pos: fields.pos };
    const waiting = {
      accept: { text: fields.text, role: fields.role, state: "saving" },
      reopen: { text: fields.text, role: fields.role, state: "pending" },
      place: { place: { section: fields.section, ...pos }, filing: { ...line.filing, ...pos } },
    }[fields.operation];
    all.set(line.id, { ...line, ...waiting });
  }
  return [...all.values()];
}

const isFlagged = (line) => line.state === "pending" && (line.doubtful || line.new);

function draw() {
  const all = lines();
  all.forEach((line, place) => {
    const { item, slot, box } = views[place];
    const flagged = isFlagged(line);
    item.className = `${line.role}${line.block !== all[place - 1]?.block ? " block" : ""}`;
    box.setAttribute("class", flagged ? "doubtful" : line.state);
    slot.text.textContent = line.text;
    Object.assign(slot.flag, { hidden: !flagged, textContent: line.doubtful ? words.doubtful : words.new });
    slot.role.textContent = line.role === "entry" ? "" : roleNames[line.role];
    Object.assign(slot.state, { className: `state ${line.state}`, textContent: words[line.state] ?? "" });
    for (const element of [item, box]) setCurrent(element, place === current);
  });
  const filing = all[current]?.filing ?? {};
  pos.value = filing.pos ?? "";
  section.options[0].text = filing.section || section.options[0].dataset.none;
  section.selectedIndex = 0;
  const left = all.filter((line) => line.state === "pending").length;
  byId("left").textContent = left;
  byId("done").hidden = all.some((line) => ["pending", "saving"].includes(line.state));
  outbox.showRefused(url, ({ fields }) => [{ ...fields, seen: "" }]);
}

function go(place) {
  const line = lines()[place];
  if (line) {
    current = place;
    [text.value, role.value] = [line.text, line.role];
    byId("crop").setAttribute("viewBox", line.box);
    byId("crop").setAttribute("height", 1.5 * line.cropHeight);
    const ahead = views[Math.min(place + 8, views.length - 1)].item; // So that the rest of its block shows too.
    for (const element of [ahead, views[place].item, views[place].box]) element.scrollIntoView({ block: "nearest" });
    if (hasKeyboard) text.focus();
  }
  draw();
}

function goToPending() {
  const all = lines();
  const next = all.findIndex((line, place) => place >= current && line.state === "pending");
  const first = all.findIndex((line) => line.state === "pending");
  go(next >= 0 ? next : first >= 0 ? first : current);
}

/** Accept the current line as the form has it, then these others as they were read. */
function accept(others = []) {
  const line = lines()[current];
  if (!line) return;
  const edited = { ...line, text: text.value.trim() || line.text, role: text.value.trim() ? role.value : "noise" };
  const isChanged = edited.text !== line.text || edited.role !== line.role || line.state === "deleted";
  const examples = line.role === "entry" && edited.role !== "entry" ? examplesOfCurrent() : [];
  const accepted = [...(line.state === "pending" || isChanged ? [edited] : []), ...others];
  outbox.send(url, ...accepted.map((each) => change("accept", each, each === edited ? line : each)));
  if (accepted.length) steps.push({ id: line.id, before: [...examples.toReversed(), line, ...others] });
  goToPending();
}

/** Those that are accepted, and that wait again if their entry is taken back. */
function examplesOfCurrent() {
  const following = lines().slice(current + 1);
  const end = following.findIndex((line) => line.role === "entry");
  return following
    .slice(0, end < 0 ? undefined : end)
    .filter((line) => line.role === "context" && line.state !== "pending");
}

function acceptBlock() {
  const all = lines();
  if (all[current] && isFlagged(all[current]) && text.value === all[current].text) return; // It takes Enter.
  const end = all.findIndex((line, place) => place > current && (line.block !== all[current].block || isFlagged(line)));
  accept(all.slice(current + 1, end < 0 ? undefined : end).filter((line) => line.state === "pending"));
}

const change = (operation, { id, text, role }, seen) => ({
  operation,
  line: id,
  text,
  role,
  seen: seen.text,
  seen_role: seen.role,
});
const placing = (line, place) => ({ operation: "place", line: line.id, ...place });

/** A line that was only corrected gets its old text back, and stays accepted. */
function undo() {
  const now = new Map(lines().map((line) => [line.id, line]));
  const shown = lines()[current];
  if (!shown) return;
  const { id, before, isPlace } = steps.pop() ?? { id: shown.id, before: [{ ...shown, state: "pending" }] };
  const undoing = (line) =>
    isPlace
      ? placing(line, line.place)
      : change(line.state === "pending" ? "reopen" : "accept", line, now.get(line.id));
  outbox.send(url, ...before.toReversed().map(undoing));
  go(lines().findIndex((line) => line.id === id));
}

function setPlace(chosen) {
  const line = lines()[current];
  if (!line) return;
  steps.push({ id: line.id, before: [line], isPlace: true });
  outbox.send(url, placing(line, { ...line.place, ...chosen }));
  if (hasKeyboard) text.focus();
}

function dismiss() {
  role.value = "noise";
  accept();
}

const commands = { acceptBlock, dismiss, undo };
const keys = {
  PageDown: acceptBlock,
  ArrowUp: () => go(current - 1),
  ArrowDown: () => go(current + 1),
  F2: () => {
    role.selectedIndex = (role.selectedIndex + 1) % role.length;
  },
  "Alt+x": dismiss,
  "Alt+u": undo,
};
for (const option of pos.options) keys[`Alt+${option.index}`] = () => setPlace({ pos: option.value });

document.addEventListener(
  "keydown",
  (event) => {
    const act = keys[keyName(event)];
    if (!act || event.target.matches("select")) return;
    event.preventDefault();
    act();
  },
  true,
);
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const line = lines()[current];
  const isSettled = text.value === line?.text && role.value === line.role && line.state !== "deleted";
  if (byId("done").hidden || !isSettled) accept();
  else byId("done").querySelector("a").focus();
});
form.addEventListener("click", ({ target }) => commands[target.closest("[data-command]")?.dataset.command]?.());
pos.addEventListener("change", () => setPlace({ pos: pos.value }));
section.addEventListener("change", () => setPlace({ section: section.value }));
outbox.subscribe((reply) => {
  for (const line of reply?.scan_lines ?? []) if (saved.has(line.id)) saved.set(line.id, line);
  if (reply?.sections)
    section.replaceChildren(section.options[0], ...reply.sections.map(([id, name]) => new Option(name, id)));
  steps = steps.filter((step) => step.id !== reply?.refused); // Undoing it would undo someone else's work.
  draw();
});
goToPending();
