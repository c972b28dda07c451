// A graded text: a word opens its readings, and a choice has the server grade the text again.

import { byId, post } from "./dom.js";

const form = byId("grading");
const readings = byId("readings");
const GAP = 6;
let place;
let latest = 0;

const wordAt = (number) => form.querySelector(`[data-place="${number}"]`);

/** The server's answer to the form and these fields, unless it failed or a later question was asked. */
async function ask(fields) {
  const turn = ++latest;
  const reply = await post(form.action, { ...Object.fromEntries(new FormData(form)), ...fields }).catch(() => null);
  byId("failed").hidden = Boolean(reply?.ok);
  const html = reply?.ok && (await reply.text());
  return html && turn === latest ? new DOMParser().parseFromString(html, "text/html").body : null;
}

function focusOn(word) {
  if (!word) return;
  word.tabIndex = -1;
  word.focus();
}

async function open(word) {
  const answer = await ask({ word: word.dataset.place });
  if (!answer) return;
  place = word.dataset.place;
  focusOn(word);
  readings.replaceChildren(...answer.childNodes);
  readings.showPopover();
  const { left, top, bottom } = word.getBoundingClientRect();
  const fitsBelow = bottom + GAP + readings.offsetHeight < innerHeight;
  const rightmost = document.documentElement.clientWidth - readings.offsetWidth - GAP;
  readings.style.left = `${scrollX + Math.max(GAP, Math.min(left, rightmost))}px`;
  readings.style.top = `${scrollY + (fitsBelow ? bottom + GAP : Math.max(0, top - GAP - readings.offsetHeight))}px`;
  readings.focus();
}

async function regrade(fields) {
  const answer = await ask(fields);
  if (!answer) return;
  readings.hidePopover();
  byId("result").replaceWith(answer.querySelector("#result"));
}

form.addEventListener("click", async (event) => {
  const word = event.target.closest("[data-place]");
  const choice = event.target.closest("[name=choice]");
  if (word && getSelection().isCollapsed) open(word);
  if (!choice) return;
  event.preventDefault();
  await regrade({ choice: choice.value });
  focusOn(wordAt(place));
});

form.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!target.closest(".graded")) return;
  const isWord = target.matches("[data-place]");
  if (key === "ArrowRight") focusOn(isWord ? target.nextElementSibling : target.firstElementChild);
  else if (key === "ArrowLeft" && isWord) focusOn(target.previousElementSibling);
  else if (key === "Enter" && isWord) open(target);
  else return;
  event.preventDefault();
});

readings.addEventListener("keydown", ({ key }) => key === "Escape" && focusOn(wordAt(place)));
form.addEventListener("change", ({ target }) => target.matches("select") && form.elements.choices && regrade({}));

// Choices name words by their place, so they and the result hold only for the text that was graded.
form.elements.text.addEventListener("input", () => {
  if (!form.elements.choices) return;
  form.elements.choices.value = "";
  byId("result").inert = true;
});
