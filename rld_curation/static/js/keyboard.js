// Naming key presses, so that no command takes a key that types a character.
//
// Commands are named as on Windows. On a Mac, where Option types, Control stands for Alt and Command for Control.

export const isMac = /Mac|iPhone|iPad/.test(`${navigator.platform} ${navigator.userAgent}`);

// What the digit row types without Shift on French and Belgian keyboards, where it still stands for its digits.
const AZERTY = { 1: "&", 2: "é", 3: '"', 4: "'", 5: "(", 6: "-§", 7: "è", 8: "_!", 9: "ç", 0: "à" };
const ALSO_CONTROL_ON_A_MAC = ["Enter", "z"];

function baseKey({ key, code }) {
  const digit = /^Digit(\d)$/.exec(code)?.[1];
  if (digit && AZERTY[digit].includes(key)) return digit;
  return key.length === 1 ? key.toLowerCase() : key;
}

/** Whether Option, AltGr or an Alt code is producing a character. */
function isTypedWithAlt(event) {
  if (event.getModifierState?.("AltGraph")) return true; // Firefox says so of Option too.
  if (!event.altKey) return false;
  return isMac || event.ctrlKey || event.code.startsWith("Numpad") || !/^[a-z\d]$/.test(baseKey(event));
}

export const isTyping = (event) =>
  event.key === "Dead" || (event.key.length === 1 && event.key !== " " && !(keyName(event) ?? "").includes("+"));

/** A key press as "a", "Alt+1", "Control+Enter" or "Control+Shift+z". Null if it only types. */
export function keyName(event) {
  if (!event.key || event.isComposing || event.key === "Dead" || isTypedWithAlt(event)) return null;
  const key = baseKey(event);
  if (event.altKey || (isMac && event.ctrlKey && !ALSO_CONTROL_ON_A_MAC.includes(key))) return `Alt+${key}`;
  if (event.ctrlKey || event.metaKey) return `Control+${event.shiftKey ? "Shift+" : ""}${key}`;
  return key;
}

export function showOwnKeys() {
  if (!isMac) return;
  for (const key of document.querySelectorAll("kbd[data-mac]")) key.textContent = key.dataset.mac;
  for (const note of document.querySelectorAll("[data-mac-only]")) note.hidden = false;
}
