"""The players' log gives away no foe that only lurked, though the player window was never opened."""

import pytest
from PySide6.QtWidgets import QApplication

from swimtracker.core.model.steps import Attach, Damage, PlaceAt
from tests.table import ashore, both_games, fish


def players_log(gm, format="md"):
    gm.window.files.copy_log(format, players=True)
    return QApplication.clipboard().text()


def lurking(gm, game="pf1", **more):
    gm.scene(rules=game, Ada=ashore(), **more)
    gm.press("Space D Space" if more else "Space")


@both_games
@pytest.mark.parametrize("format", ["md", "json"])
def test_the_log_is_the_same_as_if_it_were_not_there(gm, game, format):
    lurking(gm, game)
    alone = players_log(gm, format)
    lurking(gm, game, Eel=fish(side="foe", x=60, depth=5))
    assert players_log(gm, format) == alone
    assert "Left out, as never met: Eel." in gm.news
    gm.click(gm.button("Include"))
    assert "Eel" in QApplication.clipboard().text()


@pytest.mark.parametrize(
    "meeting", [lambda id: Damage(who=id, amount=1), lambda id: PlaceAt(who=id, depth=0)]
)
def test_one_that_was_hurt_or_came_up_is_in_it(gm, meeting):
    lurking(gm, Eel=fish(side="foe", x=60, depth=5))
    id = gm.creature("Eel").id
    gm.session.take(meeting(id), PlaceAt(who=id, depth=10))
    assert "Eel" in players_log(gm)


def test_a_hidden_foe_that_grapples_is_everyones_target_and_stays_secret_until_revealed(gm):
    hero = fish(attacks=[{"name": "spear"}])
    gm.scene(Ada=hero, Bo=hero, Shark=fish(side="foe", x=30, ac=10), Eel=fish(side="foe", hidden=True, ac=10))
    assert not any("Eel" in label for label in gm.buttons())
    gm.session.take(Attach(who=gm.creature("Bo").id, to=gm.creature("Eel").id))
    gm.settle()
    assert gm.button("Attack Eel")
    gm.press("Space")
    assert gm.button("Attack Eel") and "Eel" not in players_log(gm)
    gm.click("Reveal Eel")
    assert "Eel grapples Bo" in players_log(gm)


def test_the_arrows_choose_the_players_log(gm):
    lurking(gm, Eel=fish(side="foe", hidden=True))
    gm.will_choose(gm.folder / "log.md")
    gm.press("Ctrl+E")
    gm.press("Down " * gm.rows.index("Export the players' log…") + "Return")
    log = (gm.folder / "log.md").read_text(encoding="utf-8")
    assert "Players' copy" in log and "Eel" not in log and gm.news.startswith("The players' log is in")
