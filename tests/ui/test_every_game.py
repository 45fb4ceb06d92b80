"""What any game gets by being in the registry: the real two, and one that the product has never seen."""

import json
import re
from pathlib import Path

import pytest

from swimtracker import odds
from swimtracker.core.model.events import Checked
from swimtracker.core.model.steps import ChangeWater, PlaceAt
from swimtracker.exports.render import FORMATS, render
from swimtracker.players.view import player_view
from swimtracker.rules import GAMES, RULESETS
from swimtracker.storage.document import read_history
from tests.reefside import REEFSIDE
from tests.table import Table, every_game

ROOT = Path(__file__).parents[2]
reefside = pytest.mark.parametrize("game", [REEFSIDE.name])


def start(gm, game):
    eel = {"side": "foe", "hp": 73, "ac": 41, "swim_speed": 30, "breathes": "water", "depth": 5}
    gm.scene(
        {"depth": 40, "dc": 10},
        rules=game,
        Ada={"depth": 25, "hp": 30},
        Eel=eel,
        Kraken=eel | {"hidden": True},
    )


@every_game
def test_a_fight_is_played_by_key_and_reopens_as_it_was(gm, game):
    start(gm, game)
    gm.press("U")
    assert "10" in gm.asked
    gm.enter(18)
    assert gm.creature("Ada").depth < 25
    gm.press("Space")
    assert gm.turn == "Eel"
    state, log, path = gm.state, gm.log, gm.session.document.path
    gm.launch(path)
    assert (gm.state, gm.log) == (state, log)
    gm.press("Ctrl+Z Ctrl+Z")
    assert (gm.turn, gm.creature("Ada").depth) == ("Ada", 25)


@every_game
@pytest.mark.parametrize("format", FORMATS)
def test_the_logs_tell_the_fight_and_the_players_get_no_secret(gm, game, format):
    start(gm, game)
    gm.press("U")
    gm.enter(18)
    history = read_history(gm.session.document.path)
    own, theirs = (render(history, format, players=players).decode() for players in (False, True))
    (check,) = (event for event in history.events() if isinstance(event, Checked))
    assert all(history.state.rules.checks[check.check].title in log for log in (own, theirs))
    assert "Kraken" in own and "Kraken" not in theirs
    assert [(token.name, bool(token.vitals)) for token in player_view(history).tokens] == [
        ("Ada", True),
        ("Eel", False),
    ]


@every_game
def test_the_window_shows_the_odds_and_the_player_window_opens(gm, game):
    start(gm, game)
    gm.session.take(
        ChangeWater(changes={"depth": 90, "dc": 18}), PlaceAt(who=gm.creature("Ada").id, depth=90)
    )
    gm.edit("Ada", "breath", "=1")
    gm.wait_until(lambda: "%" in gm.row("Ada")["odds"])
    gm.open_player_window()
    assert gm.window.players.window.isVisible()


@every_game
def test_a_pasted_sheet_adds_its_creatures(gm, game):
    start(gm, game)
    gm.paste("Name\tHP\tInit\tAC\nPim\t17\t2\t13\nQuill\t9\t0\t11\n")
    while gm.asked:
        gm.enter(3)
    assert (gm.creature("Pim").full_hp, gm.creature("Quill").ac) == (17, 11)


@reefside
def test_its_own_action_check_status_and_harm_are_told_in_its_own_words(gm, game):
    start(gm, game)
    gm.line("harpoon")
    gm.enter(15)
    gm.dice.faces = [3]
    gm.press("Space Space")
    assert "Aim 15" in gm.log and "Spears Eel" in gm.log and "Eel goes numb" in gm.log
    assert "3 damage from the venom's sting" in gm.log
    assert "numb" in gm.row("Eel")["status"]
    theirs = render(gm.session.history, "json", players=True).decode()
    assert "numb" not in theirs and "sting" not in theirs
    assert json.loads(render(gm.session.history, "json"))["creatures"][1]["venom"] == 1


@reefside
def test_its_own_columns_are_read_from_a_sheet(gm, game):
    start(gm, game)
    gm.paste("Name,HP,Keen eye,Fins,Initiative\nPim,17,4,2,5\n")
    while gm.asked:
        gm.enter(3)
    assert (gm.creature("Pim").eye, gm.creature("Pim").fins) == (4, 2)


@reefside
@pytest.mark.parametrize(("hp", "chance"), [(1, 0), (3, 1 / 2), (4, 3 / 4), (5, 1)])
def test_its_own_harm_counts_in_the_odds(game, hp, chance):
    """Two sure turns from air, it is stung as the second starts. The first has started already."""
    table = Table(game, Ada={"depth": 20, "fins": 20, "hp": hp}).do("set", who="Ada", venom=1)
    assert odds.finish(odds.reach_air(table.state, table["Ada"].id)) == pytest.approx(chance)


@pytest.mark.parametrize("name", [*RULESETS, REEFSIDE.name])
def test_only_a_games_own_folders_and_the_registry_import_it(name):
    folder = GAMES[name].folder if name in GAMES else name
    importing = {
        path.relative_to(ROOT / "swimtracker").as_posix()
        for path in ROOT.glob("swimtracker/**/*.py")
        if folder not in path.parts and re.search(rf"\b{name}\b", path.read_text(encoding="utf-8"))
    }
    assert importing == ({"rules/__init__.py"} if name in RULESETS else set())
