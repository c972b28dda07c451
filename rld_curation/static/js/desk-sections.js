// Opening the desk's sections, and following what others do to them.

import { askSection } from "./desk-dialogs.js";
import { save } from "./desk-editing.js";
import { choose, draftOf, draw, isDirty, resume } from "./desk-form.js";
import { deskUrl, saveUrl } from "./desk-lines.js";
import { desk, lines, page, start, text } from "./desk-state.js";
import { drawNews, drawTree } from "./desk-view.js";
import { byId, json, uuid } from "./dom.js";
import * as outbox from "./outbox.js";

/** What is typed belongs to the section that it was typed in: save it, or stay. */
const mayLeave = () => !desk.section || !isDirty() || save();

export const neighbour = (step) => desk.tree[desk.tree.indexOf(desk.section) + step];

const draftKey = () => `rld-draft:${document.body.dataset.outbox}:${start.book}:${desk.section?.id}`;

export function keepDraft() {
  if (desk.section && isDirty()) sessionStorage.setItem(draftKey(), JSON.stringify(draftOf()));
}

export async function openSection(next) {
  if (!next || !mayLeave()) return;
  if (desk.chosen) choose(null);
  desk.section = next;
  drawNews(null);
  const draft = JSON.parse(sessionStorage.getItem(draftKey()));
  sessionStorage.removeItem(draftKey());
  if (draft && !text.value) resume(draft);
  await showSection();
}

async function showSection() {
  const shown = desk.section;
  drawTree(desk.tree, desk.section);
  const address = new URL(location);
  address.search = new URLSearchParams({
    ...Object.fromEntries(address.searchParams),
    book: start.book,
    section: desk.section.id,
  });
  window.history.replaceState(null, "", address);
  for (const link of document.querySelectorAll("[data-book]"))
    link.search = `?book=${link.dataset.book}&section=${desk.section.id}`;
  const [opening, carriedPage] = [lines.open(desk.section.id), page.value];
  draw();
  await opening;
  // A section that has lines goes on from its own page, unless one was chosen meanwhile or a scan gives it.
  const lastPage = lines.all.at(-1)?.page;
  if (desk.section === shown && lastPage && !text.value && page.value === carriedPage && !page.defaultValue)
    page.value = lastPage;
}

/** Follow what others have done to the tree: a merge, or the start or the end of a blind typing. */
export async function refresh() {
  const asked = desk.section;
  const reply = await json(fetch(`${deskUrl}tree/?book=${start.book}&section=${asked?.id ?? ""}`));
  if (reply.error || !asked || asked !== desk.section) return;
  const now = reply.tree.find((each) => each.id === reply.section) ?? reply.tree[0];
  const news =
    now?.id !== asked.id ? "section-moved" : now.blind !== asked.blind && (now.blind ? "blind-begun" : "blind-over");
  const hasUnsent = outbox.waiting(saveUrl).some((item) => !item.error);
  if (!news && (hasUnsent || JSON.stringify(desk.tree) === JSON.stringify(reply.tree))) return;
  [desk.tree, desk.section] = [reply.tree, now ?? null];
  if (!news || !now) return drawTree(desk.tree, desk.section);
  if (now.blind !== asked.blind) [desk.chosen, desk.inserting] = [null, false];
  drawNews(news);
  await showSection();
}

export function newSection() {
  askSection(start.book, desk.section?.id, desk.tree, (reply) => {
    desk.tree = reply.tree;
    openSection(desk.tree.find((each) => each.id === reply.section));
  });
}

export function setFinished(finished) {
  if (!desk.section || (finished && desk.section.blind && !confirm(byId("desk-words").dataset.reveal)))
    return drawTree(desk.tree, desk.section);
  desk.section.finished = finished;
  outbox.send(saveUrl, {
    operation: finished ? "finish" : "reopen",
    uid: uuid(),
    book: start.book,
    section: desk.section.id,
    blind: desk.section.blind,
  });
  drawTree(desk.tree, desk.section);
}

export function finishAndGoOn() {
  if (!mayLeave()) return;
  setFinished(true);
  if (desk.section?.finished) openSection(neighbour(1));
}
