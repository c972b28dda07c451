// What keeps a form's input: through a refusal, an expired login, a double click or a look at another page.

import { byId } from "./dom.js";

const account = document.body.dataset.outbox;
const TYPED =
  "textarea, select, input:not([type=hidden], [type=password], [type=file], [type=checkbox], [type=radio], [readonly])";
const UNCONFIRMED = "rld-form"; // Not by account: the login and error pages have none. Logging out replaces it.
const CHOICES = `rld-choices:${account}`;
const SCROLL = "rld-scroll";
const DOUBLE_CLICK_MS = 1000;

const stored = (key, fallback) => JSON.parse(sessionStorage.getItem(key)) ?? fallback;
const target = (form) => form.getAttribute("hx-post") ?? form.getAttribute("action") ?? location.pathname;
const twins = (address) => [...document.forms].filter((form) => target(form) === address);

function remember(form) {
  const fields = [...form.querySelectorAll(TYPED)]
    .filter((field) => field.name)
    .map(({ name, value }) => [name, value]);
  const kept = { page: location.pathname, address: target(form), rank: twins(target(form)).indexOf(form), fields };
  sessionStorage.setItem(UNCONFIRMED, JSON.stringify(kept));
}

/** Fill the last form in again if it was refused, or never got an answer from its own page. */
function refill() {
  const kept = stored(UNCONFIRMED);
  if (!kept) return;
  if (document.querySelector("[data-keeps-input]"))
    return sessionStorage.setItem(UNCONFIRMED, JSON.stringify({ ...kept, isLost: true }));
  sessionStorage.removeItem(UNCONFIRMED);
  const form = twins(kept.address)[kept.rank];
  if (!form || kept.page !== location.pathname || !(kept.isLost || document.querySelector(".notice.error[role=alert]")))
    return;
  for (const [name, value] of kept.fields) if (form.elements[name]) form.elements[name].value = value;
  form.closest("details")?.setAttribute("open", "");
  for (const error of document.querySelectorAll(".notice.error[data-field]")) placeBeside(form, error);
}

/** Move an error from the top of the page to its field, unless that field is out of sight. */
function placeBeside(form, error) {
  const field = form.elements.namedItem(error.dataset.field);
  if (!field?.offsetParent) return;
  Object.assign(error, { className: "errorlist", id: `error-${field.name}` });
  field.setAttribute("aria-invalid", "true");
  field.setAttribute("aria-describedby", error.id);
  field.after(error);
  field.focus();
}

let lastSent = {};
document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (form.method !== "post" || event.submitter?.formMethod === "dialog") return;
    const question = event.submitter?.dataset.confirm ?? form.dataset.confirm;
    const isRepeat =
      lastSent.form === form && lastSent.by === event.submitter && Date.now() - lastSent.at < DOUBLE_CLICK_MS;
    if (isRepeat || (question && !confirm(question))) return event.preventDefault();
    if (!form.matches("[hx-post], [hx-boost]")) lastSent = { form, by: event.submitter, at: Date.now() };
    if (!form.matches("[data-keeps-input]")) remember(form);
  },
  true,
);

// A [data-refresh] form is sent as soon as a choice in it changes, and the page comes back to the same place.
document.addEventListener("change", ({ target }) => {
  if (!target.form?.matches("[data-refresh]")) return;
  sessionStorage.setItem(SCROLL, scrollY);
  target.form.submit();
});
if (document.querySelector("[data-refresh]") && SCROLL in sessionStorage) {
  scrollTo(0, Number(sessionStorage.getItem(SCROLL)));
  sessionStorage.removeItem(SCROLL);
}

// A [data-send] field sends its form as soon as it has a file, as after each picture.
document.addEventListener("change", ({ target }) => target.matches("[data-send]") && target.form.submit());

// A [data-with] form also sends the fields of the form that it names.
document.addEventListener(
  "formdata",
  ({ target: form, formData }) => {
    if (!form.dataset.with) return;
    for (const [name, value] of new FormData(byId(form.dataset.with)))
      if (name !== "csrfmiddlewaretoken") formData.append(name, value);
  },
  true,
);

// In a [data-remember] form, a choice stays made in this tab.
const choices = stored(CHOICES, {});
const radios = [...document.querySelectorAll("[data-remember] [type=radio]")];
const nameOf = (radio) => `${location.pathname}:${radio.name}`;
for (const radio of radios) if (choices[nameOf(radio)] === radio.value) radio.checked = true;
document.addEventListener("change", ({ target }) => {
  if (!radios.includes(target)) return;
  choices[nameOf(target)] = target.value;
  sessionStorage.setItem(CHOICES, JSON.stringify(choices));
});

document.addEventListener("htmx:afterSettle", ({ detail }) => detail.requestConfig.verb === "post" && refill());
refill();
