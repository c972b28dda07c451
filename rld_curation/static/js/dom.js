// Small things that the pages' scripts share.

export const byId = (id) => document.getElementById(id);

/** The element's descendants that have a data-slot, by its value. */
export const slots = (element) =>
  Object.fromEntries([...element.querySelectorAll("[data-slot]")].map((each) => [each.dataset.slot, each]));

export function clone(templateId) {
  const element = byId(templateId).content.firstElementChild.cloneNode(true);
  return [element, slots(element)];
}

export function setCurrent(element, isCurrent) {
  if (isCurrent) element.setAttribute("aria-current", "true");
  else element.removeAttribute("aria-current");
}

/** A key press as "a", "Alt+1" or "Control+Enter", the same on AZERTY and QWERTY. Null while composing. */
export function keyName(event) {
  if (event.isComposing || (event.ctrlKey && event.altKey) || event.getModifierState?.("AltGraph")) return null;
  let key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  // AZERTY has its digits on Shift, and Option turns a Mac's letters into other signs.
  if (/^Digit\d$/.test(event.code)) key = event.code.at(-1);
  else if (event.altKey && /^Key.$/.test(event.code) && !/^[a-z]$/.test(key)) key = event.code.at(-1).toLowerCase();
  return (event.ctrlKey || event.metaKey ? "Control+" : "") + (event.altKey ? "Alt+" : "") + key;
}

export function post(url, fields, headers = {}) {
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]*)/)?.[1] ?? "";
  return fetch(url, {
    method: "POST",
    body: new URLSearchParams(Object.entries(fields).filter(([, value]) => value !== null && value !== undefined)),
    headers: { "X-CSRFToken": token, ...headers },
    redirect: "manual",
    signal: AbortSignal.timeout(30_000),
  });
}

/** The JSON of a reply, or {error} with the server's reason or a general one. */
export async function json(request) {
  try {
    return await (await request).json();
  } catch {
    return { error: byId("failed").textContent };
  }
}

/** Unlike crypto.randomUUID, this also works on a local network without HTTPS. */
export function uuid() {
  const hex = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
