// Checking a scanned page: accept, correct or dismiss each line that was read.

import { byId, clone, setCurrent } from "./dom.js";
import { keyName } from "./keyboard.js";
import * as outbox from "./outbox.js";

const url = byId("scan").dataset.url;
const words = byId("scan-words").dataset;
const start = JSON.parse(byId("scan-state").textContent);
const saved = new Map(start.lines.map((line) => [line.id, line]));
const form = byId("typing");
const { text, role, pos, section } = form.elements;
const roleNames = Object.fromEntries([...role.options].map((option) => [option.value, option.text]));
const steps = []; // For undo: the lines that each key accepted, as they were.
let current = 0;
let filings = start.filings; // Each line's section and POS, as the server has them.

const views = start.lines.map((line, place) => {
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
    const change = {
      accept: { text: fields.text, role: fields.role, state: "saving" },
      reopen: { text: fields.text ?? line.text, role: fields.role ?? line.role, state: "pending" },
    }[fields.operation];
    all.set(line.id, { ...line, ...change });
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
  const filing = filings[all[current]?.id] ?? {};
  pos.value = filing.pos ?? "";
  section.options[0].text = filing.section || section.options[0].dataset.none;
  section.selectedIndex = 0;
  const left = all.filter((line) => line.state === "pending").length;
  byId("left").textContent = left;
  byId("done").hidden = all.some((line) => ["pending", "saving"].includes(line.state));
  outbox.showRefused(url, ({ fields }) => [{ operation: "reopen", line: fields.line },
    { ...fields, seen: "" },
  ]);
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
    text.focus();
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
  const isChanged = edited.text !== line.text || edited.role !== line.role;
  const accepted = [...(line.state === "pending" || isChanged ? [edited] : []), ...others];
  outbox.send(url, ...accepted.map((each) => accepting(each, each === edited ? line : each)));
  if (accepted.length) steps.push([line, ...others]);
  goToPending();
}

function acceptBlock() {
  const all = lines();
  if (all[current] && isFlagged(all[current]) && text.value === all[current].text) return; // It takes Enter.
  const end = all.findIndex((line, place) => place > current && (line.block !== all[current].block || isFlagged(line)));
  accept(all.slice(current + 1, end < 0 ? undefined : end).filter((line) => line.state === "pending"));
}

const reopening = ({ id, text, role }) => ({ operation: "reopen", line: id, text, role });
const accepting = (line, seen) => ({ ...reopening(line), operation: "accept", seen: seen.text, seen_role: seen.role });

/** A line that was only corrected gets its old text back, and stays accepted. */
function undo() {
  const before = steps.pop() ?? [{ ...lines()[current], state: "pending" }];
  const now = new Map(lines().map((line) => [line.id, line]));
  const undoing = (line) => (line.state === "pending" ? reopening(line) : accepting(line, now.get(line.id)));
  outbox.send(url, ...before.toReversed().map(undoing));
  go(lines().findIndex((line) => line.id === before[0].id));
}

function setPlace(fields) {
  outbox.send(url, { line: lines()[current].id, ...fields });
  text.focus();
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
for (const option of pos.options) keys[`Alt+${option.index}`] = () => setPlace({ operation: "pos", pos: option.value });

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
  if (byId("done").hidden || text.value !== lines()[current]?.text) accept();
  else byId("done").querySelector("a").focus();
});
form.addEventListener("click", ({ target }) => commands[target.closest("[data-command]")?.dataset.command]?.());
pos.addEventListener("change", () => setPlace({ operation: "pos", pos: pos.value }));
section.addEventListener("change", () => setPlace({ operation: "section", section: section.value }));
outbox.subscribe((reply) => {
  if (saved.has(reply?.line?.id)) {
    saved.set(reply.line.id, reply.line);
    filings = reply.filings ?? filings;
  }
  draw();
});
goToPending();
