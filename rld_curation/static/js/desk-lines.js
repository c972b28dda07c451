// The lines of the open section: what the server has, with the outbox's unsent operations laid over it.

import { byId, json, uuid } from "./dom.js";
import * as outbox from "./outbox.js";

export const deskUrl = byId("desk").dataset.url;
export const saveUrl = `${deskUrl}save/`;
const PRINTED = ["book", "section", ...JSON.parse(byId("desk-state").textContent).columns];

const printed = (line, prefix = "") => Object.fromEntries(PRINTED.map((name) => [prefix + name, line[name] ?? ""]));

export const adding = (line, above) => ({ operation: "add", uid: uuid(), above, blind: line.blind, ...printed(line) });
export const correcting = (seen, wanted) => ({
  operation: "correct",
  uid: seen.uid,
  ...printed(seen, "seen-"),
  ...printed({ ...seen, ...wanted }),
});
export const deleting = (seen) => ({ operation: "delete", uid: seen.uid, ...printed(seen) });

export function inverse(fields) {
  if (fields.operation === "correct") {
    const before = Object.fromEntries(PRINTED.map((name) => [name, fields[`seen-${name}`]]));
    return correcting(fields, before);
  }
  return { operation: fields.operation === "delete" ? "restore" : "delete", uid: fields.uid, ...printed(fields) };
}

export class Lines {
  #saved = [];
  #repliesWhileLoading = null;
  #above = new Map();
  isLoaded = false;

  constructor(book) {
    this.book = book;
  }

  subscribe(onChange) {
    this.onChange = onChange;
    outbox.subscribe((reply) => {
      if (reply?.row) {
        this.#repliesWhileLoading?.push(reply.row);
        this.#store(reply.row);
      }
      onChange(reply);
    });
  }

  /** Typing can go on at once: the section's saved lines join when they arrive. */
  async open(section) {
    Object.assign(this, { section, isLoaded: false });
    this.#saved = [];
    const replies = [];
    this.#repliesWhileLoading = replies;
    const { rows } = await json(fetch(`${deskUrl}rows/?book=${this.book}&section=${section}`));
    if (replies !== this.#repliesWhileLoading) return;
    if (!rows) return setTimeout(() => replies === this.#repliesWhileLoading && this.open(section), 2000);
    Object.assign(this, { isLoaded: true });
    this.#saved = rows;
    this.#repliesWhileLoading = null;
    for (const row of replies) this.#store(row);
    this.onChange();
  }

  #holds = (line) => line.book === this.book && line.section === this.section;

  #store(row) {
    if (this.#holds(row)) put(this.#saved, row, this.#above.get(row.uid));
    else this.#saved = this.#saved.filter((each) => each.uid !== row.uid);
  }

  get all() {
    const lines = [...this.#saved];
    for (const { fields, error } of outbox.waiting(saveUrl)) {
      if (error) continue;
      const known = lines.find((line) => line.uid === fields.uid);
      if (fields.above) this.#above.set(fields.uid, fields.above);
      if (known && ["delete", "restore"].includes(fields.operation)) {
        put(lines, { ...known, deleted: fields.operation === "delete", saving: true });
      } else if (fields.operation === "add" ? this.#holds(fields) : known) {
        const tag = known?.pos === fields.pos ? known.tag : fields.pos;
        put(lines, { uid: fields.uid, ...printed(fields), tag, words: [], saving: true }, fields.above);
      }
    }
    return markDuplicates(lines.filter((line) => !line.deleted));
  }

  /** A refused operation, sent again over the other person's change, or into the open section. */
  again({ fields, reply }, blind) {
    if (fields.operation === "correct" && reply.row) {
      const restoring = reply.row.deleted ? [{ operation: "restore", uid: fields.uid }] : [];
      return [...restoring, correcting(reply.row, { ...fields, book: reply.row.book, section: reply.row.section })];
    }
    if (fields.operation === "delete" && reply.row) return [deleting(reply.row)];
    const isLine = ["add", "correct"].includes(fields.operation);
    return [isLine ? adding({ ...fields, book: this.book, section: this.section, blind }) : { ...fields, blind }];
  }
}

function put(lines, line, above) {
  const place = lines.findIndex((each) => each.uid === line.uid);
  const below = above ? lines.findIndex((each) => each.uid === above) : -1;
  if (place >= 0) lines[place] = line;
  else lines.splice(below >= 0 ? below : lines.length, 0, line);
}

function markDuplicates(lines) {
  const seen = new Set();
  return lines.map((line) => {
    const keys = line.words.map(
      (word) => `${word.key} ${line.context} ${line.words.length > 1 ? "" : line.text.toLowerCase()}`,
    );
    const duplicate = keys.length > 0 && keys.every((key) => seen.has(key));
    for (const key of keys) seen.add(key);
    return { ...line, duplicate };
  });
}
