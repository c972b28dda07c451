"""The key events with which each keyboard types the signs that books print.

A stroke is its modifiers (S for Shift, A for Alt or Option, G for AltGr) and the key's position. A dead key's stroke
is followed by the letter's. Signs that a Windows layout lacks are typed with their Alt code.
"""

from dataclasses import dataclass, field

LINES = ["[...] rouge, vert", "Ça « va » ?", "garçon, l’États", "bœuf / Noël", "? où"]
ALT_CODES = {
    "Ç": "128",
    "«": "174",
    "»": "175",
    "’": "0146",
    "É": "144",
    "œ": "0156",
    "ç": "135",
    "ë": "137",
    "ù": "151",
}


@dataclass
class Layout:
    name: str
    strokes: str
    digits: str = "1234567890"
    """What the digit row types, unshifted."""
    keys: dict = field(init=False)

    def __post_init__(self):
        self.keys = {each[0]: each[2:].split(",") for each in self.strokes.split()}

    @property
    def is_mac(self):
        return "Mac" in self.name


AZERTY = "&é\"'(-è_çà"
BELGIAN = "&é\"'(§è!çà"
APPLE_AZERTY = (
    "[=AS+Digit5 ]=AS+Minus Ç=A+Digit9 ç=Digit9 «=A+Digit7 »=AS+Digit7 ’=AS+Digit4 œ=A+KeyO É=AS+Digit1,S+KeyE "
    "ë=S+BracketLeft,KeyE ù=Quote /=S+Period ?=S+KeyM"
)
LAYOUTS = [
    Layout("French Windows", "[=G+Digit5 ]=G+Minus ç=Digit9 ë=S+BracketLeft,KeyE ù=Quote /=S+Period ?=S+KeyM", AZERTY),
    Layout(
        "Belgian Windows", "[=G+BracketLeft ]=G+BracketRight ç=Digit9 ë=S+BracketLeft,KeyE ù=Quote /=S+Period", BELGIAN
    ),
    Layout("Swiss Windows", "[=G+BracketLeft ]=G+BracketRight ç=S+Digit4 ë=BracketRight,KeyE /=S+Digit7 ?=S+Minus"),
    Layout("Canadian Windows", "[=G+BracketLeft ]=G+BracketRight ç=BracketRight,KeyC É=S+Slash /=S+Digit3 ?=S+Digit6"),
    Layout("Spanish Windows", "[=G+BracketLeft ]=G+BracketRight ç=Backslash Ç=S+Backslash /=S+Digit7 ?=S+Minus"),
    Layout("US Windows", "[=BracketLeft ]=BracketRight /=Slash ?=S+Slash"),
    Layout("French Mac", APPLE_AZERTY, BELGIAN),
    Layout("Belgian Mac", APPLE_AZERTY, BELGIAN),
    Layout(
        "Swiss Mac",
        "[=A+Digit5 ]=A+Digit6 ç=A+KeyC Ç=A+Digit4 «=A+Comma »=AS+Comma ’=AS+BracketRight œ=A+KeyQ É=A+Equal,S+KeyE "
        "ë=BracketRight,KeyE ù=S+Equal,KeyU /=S+Digit7 ?=S+Minus",
    ),
    Layout(
        "Canadian Mac",
        "[=A+Digit9 ]=A+Digit0 ç=BracketRight Ç=S+BracketRight «=A+KeyZ »=A+KeyX ’=AS+Comma œ=A+KeyQ É=S+Slash "
        "ë=S+BracketLeft,KeyE ù=Backquote /=S+Digit3 ?=S+Digit6",
    ),
    Layout(
        "Spanish Mac",
        "[=A+BracketLeft ]=A+BracketRight ç=Backslash Ç=S+Backslash «=AS+Quote »=AS+Backslash ’=AS+Digit0 œ=A+KeyQ "
        "É=Quote,S+KeyE ë=S+Quote,KeyE ù=BracketLeft,KeyU /=S+Digit7 ?=S+Minus",
    ),
    Layout(
        "US Mac",
        "ç=A+KeyC Ç=AS+KeyC «=A+Backslash »=AS+Backslash ’=AS+BracketRight œ=A+KeyQ É=A+KeyE,S+KeyE ë=A+KeyU,KeyE "
        "ù=A+Backquote,KeyU /=Slash ?=S+Slash",
    ),
]
MODIFIERS = {"A": 1, "C": 2, "G": 3, "M": 4, "S": 8}

AS_A_MAC = "Object.defineProperty(navigator, 'platform', {get: () => 'MacIntel'});"
AS_FIREFOX = """
const stateOf = KeyboardEvent.prototype.getModifierState;
KeyboardEvent.prototype.getModifierState = function (key) {
  return key === 'AltGraph' ? this.altKey : stateOf.call(this, key);
};
"""


class Keyboard:
    def __init__(self, page, layout):
        self.page, self.layout, self.session = page, layout, page.context.new_cdp_session(page)

    def stroke(self, stroke, key, text=None):
        modifiers, _, code = stroke.rpartition("+")
        event = {"key": key, "code": code, "modifiers": sum(MODIFIERS[each] for each in modifiers)}
        self.page.evaluate("addEventListener('keydown', event => window.lastKey = event, {once: true, capture: true})")
        self.session.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **event})
        if text and not self.page.evaluate("window.lastKey.defaultPrevented"):
            self.session.send("Input.insertText", {"text": text})
        self.session.send("Input.dispatchKeyEvent", {"type": "keyUp", **event})

    def type(self, text):
        for sign in text:
            if strokes := self.layout.keys.get(sign):
                for dead in strokes[:-1]:
                    self.stroke(dead, "Dead")
                self.stroke(strokes[-1], sign, sign)
            elif sign in ALT_CODES:
                for digit in ALT_CODES[sign]:
                    self.stroke(f"A+Numpad{digit}", digit)
                self.session.send("Input.insertText", {"text": sign})
            else:
                self.page.keyboard.type(sign)

    def command(self, key):
        """Alt and that key on Windows, and Control on a Mac."""
        modifier = "C" if self.layout.is_mac else "A"
        if key.isdigit():
            self.stroke(f"{modifier}+Digit{key}", self.layout.digits[int(key) - 1])
        else:
            self.stroke(f"{modifier}+Key{key.upper()}", key)
