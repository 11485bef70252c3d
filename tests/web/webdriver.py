"""A window that is driven by WebDriver's actions, as a person would use it. Firefox and WebKit each bring the wire."""

import time
from contextlib import suppress

from tests.browser import PATIENCE_MS

# This finds what a person could use: a button, link or field with that name, in the dialog if one is open.
_FIND = """(name) => {
    if (document.body.hasAttribute("data-busy")) return null;
    const nameOf = (part) => part.ariaLabel ?? part.querySelector(".die")?.ariaLabel ?? part.textContent;
    const parts = (document.querySelector("dialog") ?? document).querySelectorAll("button, a, summary, label span");
    const found = [...parts].find((part) => part.checkVisibility() && nameOf(part).replace(/\\s/g, " ") === name);
    found?.scrollIntoView({ block: "center" });
    return found ?? null;
}"""
_SHOWS = (
    """(text) => (document.querySelector("dialog") ?? document.body).textContent.replace(/\\s/g, " ").includes(text)"""
)
_SHIFT, _CONTROL = "\ue008", "\ue009"


def eventually(look, what):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (found := look()):
        assert time.monotonic() < deadline, f"The browser never showed {what}"
        time.sleep(0.05)
    return found


class DrivenWindow:
    """A subclass has `call`, `perform`, `reload` and `origin_of`. The browser refuses with an AssertionError."""

    def _keys(self, *strokes):
        actions = [{"type": kind, "value": key} for kind, key in strokes]
        self.perform({"type": "key", "id": "keys", "actions": actions})

    def tap(self, *names):
        for name in names:
            self._keys(("keyDown", _SHIFT), ("keyUp", _SHIFT))  # Two quick taps would be taken for a double tap.
            eventually(lambda name=name: self._tapped(name), name)

    def _tapped(self, name):
        """News can redraw what was found before the pointer reaches it. The browser then presses nothing."""
        if not (found := self.call(_FIND, name)):
            return False
        actions = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": self.origin_of(found)},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        with suppress(AssertionError):
            self.perform({"type": "pointer", "id": "mouse", "actions": actions})
            return True
        return False

    def fill(self, label, text):
        self.tap(label)
        self._keys(("keyDown", _CONTROL), ("keyDown", "a"), ("keyUp", "a"), ("keyUp", _CONTROL))
        self._keys(*((kind, key) for key in text.replace("\n", "\ue006") for kind in ("keyDown", "keyUp")))

    def throw(self, *pairs):
        for black, red in pairs:
            self.tap(f"Black {black}", f"Red {red}")

    def sees(self, text):
        eventually(lambda: self.call(_SHOWS, text), text)
        assert self.call("() => document.documentElement.scrollWidth <= innerWidth")
