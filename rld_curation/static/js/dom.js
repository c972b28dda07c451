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
  const hex = [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
  return hex.replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
