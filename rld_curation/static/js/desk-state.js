// What the desk's modules share.

import { Lines } from "./desk-lines.js";
import { byId } from "./dom.js";

export const start = JSON.parse(byId("desk-state").textContent);
export const form = byId("typing");
export const { text, pos, page, context, kind } = form.elements;
export const lines = new Lines(start.book);

export const desk = {
  tree: start.tree,
  section: null,
  chosen: null, // The line being corrected, as it was when chosen, or the one to insert above.
  inserting: false,
  completions: [],
  completion: 0,
};
