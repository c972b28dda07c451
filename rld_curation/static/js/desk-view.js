// Drawing the desk: its tree, its rows and its completions.

import { byId, clone, setCurrent } from "./dom.js";

const words = byId("desk-words").dataset;
const kinds = Object.fromEntries(
  [...byId("typing").elements.kind.options].map((option) => [option.value, option.text]),
);
const STATES = ["open", "absent", "linked", "exact", "expression"];
let drawn = new Map();

export function drawTree(tree, current) {
  const items = tree.map((section) => {
    const [item, slot] = clone("tree-row");
    const button = item.firstElementChild;
    item.className = `depth-${Math.min(section.depth, 3)}${section.mine ? " mine" : ""}${section.finished ? " finished" : ""}`;
    Object.assign(button, {
      value: section.id,
      title: section.mine ? `${section.name} · ${words.mine}` : section.name,
    });
    button.tabIndex = section === current ? 0 : -1;
    slot.name.textContent = section.name;
    slot.count.textContent = section.count || "";
    setCurrent(button, section === current);
    return item;
  });
  byId("tree").replaceChildren(...items);
  byId("tree").querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  byId("section-name").textContent = current?.name ?? "";
  byId("blind").hidden = !current?.blind;
  byId("no-section").hidden = Boolean(current);
  byId("finished").checked = Boolean(current?.finished);
}

export function drawCount(count) {
  const slot = byId("tree").querySelector("[aria-current] small");
  if (slot) slot.textContent = count || "";
}

function row(line) {
  const [item, slot] = clone("row");
  const worst = STATES.find((each) => line.words.some((word) => word.state === each)) ?? "saved";
  const state = line.saving ? "saving" : line.unread ? "unread" : worst;
  const headwords = line.words.map((word) => word.headword).join(" · ");
  const kind = line.readKind ?? line.kind;
  item.dataset.uid = line.uid;
  for (const name of ["text", "context", "gloss", "tag", "page"]) slot[name].textContent = line[name] ?? "";
  slot.words.textContent = [headwords !== line.text && headwords, ["open", "descriptor"].includes(kind) && kinds[kind]]
    .filter(Boolean)
    .join(" — ");
  Object.assign(slot.state, { className: `state ${state}`, textContent: words[state] });
  slot.reading.hidden = !(line.unread || headwords !== line.text) || !line.id;
  slot.reading.href = words.readingUrl.replace("/0/", `/${line.id}/`);
  slot.flag.hidden = !(line.duplicate || line.fix);
  slot.flag.textContent = `F2 · ${line.duplicate ? words.duplicate : `${words.typo} ${line.fix}`}`;
  return item;
}

/** Only rows that changed are built again, so that a long section keeps up with fast typing. */
export function drawRows(lines, chosen, inserting) {
  const list = byId("rows");
  drawn = new Map(
    lines.map((line) => JSON.stringify(line)).map((key, place) => [key, drawn.get(key) ?? row(lines[place])]),
  );
  const items = new Set(drawn.values());
  for (const item of [...list.children]) if (!items.has(item)) item.remove();
  [...items].forEach((item, place) => {
    if (list.children[place] !== item) list.insertBefore(item, list.children[place] ?? null);
    setCurrent(item, item.dataset.uid === chosen?.uid);
    item.classList.toggle("inserting", inserting && item.dataset.uid === chosen?.uid);
  });
  (list.querySelector("[aria-current]") ?? list.lastElementChild)?.scrollIntoView({ block: "nearest" });
  const unread = lines.filter((line) => line.unread).length;
  byId("unread").hidden = !unread;
  byId("unread").lastElementChild.textContent = unread;
  byId("mode-correct").hidden = !chosen || inserting;
  byId("mode-insert").hidden = !chosen || !inserting;
  byId("cancel").hidden = !chosen;
  byId("insert").disabled = !chosen || inserting;
}

export function drawCompletions(completions, chosen) {
  const items = completions.map((word, place) => {
    const item = Object.assign(document.createElement("li"), {
      id: `completion-${place}`,
      role: "option",
      textContent: word,
    });
    item.ariaSelected = String(place === chosen);
    return item;
  });
  byId("completions").replaceChildren(...items);
  byId("completions").hidden = !items.length;
  byId("text").ariaExpanded = String(items.length > 0);
  byId("text").setAttribute("aria-activedescendant", items[chosen]?.id ?? "");
}

export function drawHistory(history, hasTypedText) {
  byId("undo").disabled = !(history.canUndo || hasTypedText);
  byId("redo").disabled = !history.canRedo;
}

/** Say what someone else has done to the open section, or nothing. */
export function drawNews(news) {
  for (const id of ["section-moved", "blind-over", "blind-begun"]) byId(id).hidden = id !== news;
}
