"""Each game speaks its own words, and what users write stays text."""

import re

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tests.ui.seen import texts
from tests.ui.tour import tour

PATHFINDER = re.compile(
    r"\b(DC|AC|CMD|(?i:Constitution|Strength|nonlethal|(standard|move|full-round) action|full round|Pierce"
    r"|feats?|tak(e|es|ing) 10|cliff dive|glide|stabilize|staggered|armor|Pathfinder))\b"
)
MARKED = "<b>x</b> <script> R&D &lt; [*] Zoë 河童"


def seen_on_tour(gm, *how):
    return {text for window in tour(gm, *how) for text in texts(window)}


def test_newera_shows_no_pathfinder_word(gm):
    seen = seen_on_tour(gm, "newera")
    assert any("difficulty" in text for text in seen)
    assert [text for text in seen if PATHFINDER.search(re.sub("Pathfinder [12]e", "", text))] == []


@pytest.mark.parametrize("game", ["pf1", "newera"])
def test_users_text_stays_text(gm, game):
    seen = set()
    for window in tour(gm, game, MARKED):
        seen |= texts(window)
        guessing = [
            each
            for each in window.findChildren(QLabel)
            if each.textFormat() != Qt.TextFormat.PlainText
            if not each.isWindow()  # a tooltip, which `texts` reads as it shows
        ]
        assert not [each.text() for each in guessing if "Zoë" in each.text()]
    named = {text for text in seen if "河童" in text and not text.endswith(".swim")}
    assert len(named) > 30
    assert [text for text in named if text.count("河童") != text.count(MARKED)] == []
    assert {
        f"{MARKED} — swimtracker",
        f"Effect “fatigued”: {MARKED}, Bo, Eel, Cy, for 9 rounds",
        f"{MARKED}'s turn",
    } <= named
    assert any(text.startswith(f"{MARKED} — round") for text in named)
