"""Writes docs/keys.md from the table of commands: `python -m docs.make_keys`."""

import os
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtGui import QGuiApplication

from swimtracker.rules import RULESETS
from swimtracker.ui.commands.command import Menu
from swimtracker.ui.commands.keys import key_sequences
from swimtracker.ui.commands.menu_bar import menu_bar

PAGE = Path(__file__).with_name("keys.md")
OPENING = """# Keys

You need to remember only one key: `/` opens [the one line](turns.md#the-one-line), which does anything.
The turn panel's buttons show their keys, and `F1` lists every command.

| key | what it does |
|---|---|
| a number, then Enter | answers the roll that is asked for; Enter alone rolls it |
| arrows | select a row and a cell; with Shift, several rows |
| Enter | edits the selected cell |
| Tab, then Enter | reaches any button, and presses it |

## Change a key

Any command can have a key. Press `F1`, find it, press `F2`, and then press the new key. If another command
has that key, you are told which, and Enter takes it from there. Backspace leaves a command with no key, and
**Restore its default key** undoes a change. Your keys are remembered.

Digits, `+`, `-` and `(` are kept for typing rolls. Enter, Esc, Tab, the arrows and the system's own keys
can't be taken either.

## macOS and other keyboards

On macOS, Ctrl is ⌘. There the player window is `⇧⌘P`, its full screen is `⇧⌘F`, and Remove is `⌘⌫`.

On a Russian, Greek or other layout with no Latin letters, press the key that has that letter on a US
keyboard.
"""
CLOSING = "\n<!-- Made by `python -m docs.make_keys`. -->\n"


def rows(menu: Menu) -> Iterator[str]:
    for command in menu.commands(*RULESETS.values()):
        games: dict[tuple[str, str], list[str]] = {}  # by the key and the name that it has there
        for rules in RULESETS.values():
            if (label := command.label_in(rules)) and (
                keys := key_sequences(command.keys_in(rules), "linux")
            ):
                games.setdefault((keys[0].toString(), label.removesuffix("…")), []).append(rules.title)
        for (key, name), titles in games.items():
            only = f" ({', '.join(titles)})" if len(titles) < len(RULESETS) else ""
            yield f"| `{key}` | {name}{only} |\n"


def page() -> str:
    listed = "".join(row for menu in menu_bar() for row in rows(menu))
    return f"{OPENING}\n## All the keys\n\n| key | command |\n|---|---|\n{listed}{CLOSING}"


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QGuiApplication([])  # the standard keys come from its platform
    PAGE.write_text(page(), encoding="utf-8")
