// Writes that must not be lost. Each waits in localStorage, under the account that made it, until the server has
// answered. They go one at a time and in order, and the server takes a repeated one as already done.

import { byId, clone, post, uuid } from "./dom.js";

const account = document.body.dataset.outbox;
const prefix = `rld-outbox:${account}:`;
const RETRY_MS = 1000;
const TRIES = 3; // Of a row that the server fails on, before the next ones go ahead.
const OBSTACLES = ["offline", "logged-out", "busy", "disk"];
const otherTabs = new BroadcastChannel(prefix);
const listeners = [];
let sending = false;
let retry;
let isStuck = false;

const keys = () =>
  Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .sort();
const read = (key) => ({ key, ...JSON.parse(localStorage.getItem(key)) });
const write = ({ key, ...item }) => localStorage.setItem(key, JSON.stringify(item));

function notify(reply) {
  for (const listener of listeners) listener(reply);
}

/** What is still to be sent to this address, oldest first. One that was refused has an `error`. */
export const waiting = (url) =>
  keys()
    .map(read)
    .filter((item) => item.url === url);

/** Call the listener whenever the outbox changes, with the server's reply if there is one. */
export const subscribe = (listener) => listeners.push(listener);

export function send(url, ...operations) {
  let rank = Math.max(Date.now(), parseInt(keys().at(-1)?.slice(prefix.length) ?? 0, 10));
  for (const fields of operations)
    write({ key: `${prefix}${String(++rank).padStart(16, "0")}:${uuid()}`, url, fields });
  notify();
  flush();
}

export function discard(item) {
  localStorage.removeItem(item.key);
  notify();
}

async function flush() {
  if (sending) return;
  sending = true;
  clearTimeout(retry);
  // Where the browser has locks, two tabs take turns.
  const obstacle = await (navigator.locks?.request(prefix, drain) ?? drain());
  sending = false;
  isStuck = Boolean(obstacle);
  if (isStuck) navigator.storage?.persist?.();
  for (const id of OBSTACLES) byId(id).hidden = id !== obstacle;
  if (obstacle) retry = setTimeout(flush, RETRY_MS);
  else if (next()) flush();
}

function next() {
  for (const key of keys()) {
    const item = read(key);
    if (item.url && !item.error) return item;
  }
}

/** Send all that can be sent, and name what is in the way if anything is. */
async function drain() {
  for (let item = next(); item; item = next()) {
    let response, reply;
    try {
      response = await post(item.url, item.fields, { "X-Outbox": account });
      if (response.type === "opaqueredirect" || [401, 403].includes(response.status)) return "logged-out";
      if (response.status > 500) return OBSTACLES.find((id) => id === response.headers.get("X-Failure")) ?? "offline";
      if (response.status === 500 && (item.failures ?? 0) + 1 < TRIES) {
        write({ ...item, failures: (item.failures ?? 0) + 1 });
        return "offline";
      }
      reply = await replyOf(response);
    } catch {
      return "offline";
    }
    if (reply.error) write({ ...item, error: reply.error, reply });
    else localStorage.removeItem(item.key);
    notify(reply);
    otherTabs.postMessage(reply);
  }
}

function replyOf(response) {
  if ([200, 422].includes(response.status)) return response.json();
  return {
    hasFailed: true,
    error: response.status === 500 ? byId("set-aside").textContent : response.statusText || String(response.status),
  };
}

/** List what the server refused, with its text intact. `again` gives the fields to send instead. */
export function showRefused(url, again) {
  const rows = waiting(url)
    .filter((item) => item.error)
    .map((item) => {
      const [row, slot] = clone("unsaved-row");
      slot.text.textContent = [item.fields.text, item.fields.context].filter(Boolean).join(" — ");
      slot.error.textContent = item.error;
      slot.discard.onclick = () => discard(item);
      slot.retry.onclick = () => {
        send(url, ...(item.reply?.hasFailed ? [item.fields] : again(item))); // A failure is no refusal: it may even be saved.
        discard(item);
      };
      return row;
    });
  byId("unsaved").replaceChildren(...rows);
}

if (account) {
  // Safari clears a site's storage after seven days without a visit, so leaving unsent rows behind deserves a question.
  addEventListener("beforeunload", (event) => {
    if (isStuck && navigator.vendor.startsWith("Apple") && byId("logged-out").hidden) event.preventDefault();
  });
  otherTabs.onmessage = ({ data }) => notify(data);
  flush();
}
