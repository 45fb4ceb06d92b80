"""Whole fights, as a new user would play them."""

import pytest

from swimtracker import presets
from swimtracker.core.model.state import Spot
from tests.importers.samples import LURKER, RAIDER
from tests.table import ashore, fish
from tests.ui.gm import files


def graph_ends(gm):
    gm.window.graph.settle()
    return {ending.name: line.points[-1].air for line, ending in gm.window.graph.ends}


def next_round(gm):
    gm.press("Space Space")
    assert gm.turn == "Ada"
    gm.press("Space")
    assert gm.asked.startswith("Swim DC 15")
    gm.enter(14)


def test_from_a_pasted_stat_block_to_an_exported_log(gm):
    gm.launch()
    gm.paste(LURKER)
    gm.drop(files(gm.write("raider.txt", RAIDER)))
    gm.press("/by_hand")
    gm.fill({"Name": "Ada", "Full hit points": 12, "Constitution": 2, "Swim total": 1})
    assert gm.order == ["Silt Lurker", "Tide Raider", "Ada"]
    gm.menu("Water", "Rough")

    gm.press("Space")
    assert gm.asked.startswith("Initiative")
    gm.enter(25)
    assert (gm.turn, gm.order) == ("Ada", ["Ada", "Tide Raider", "Silt Lurker"])

    gm.press("f")
    assert gm.asked == "Swim DC 15 at +1 (35 %)"
    gm.enter(10)
    assert gm.row("Ada")["place"] == "under 5 ft"
    gm.press("Space")
    first = graph_ends(gm)["Ada"]
    assert gm.row("Ada")["breath"] == f"{first} !"

    for air in reversed(range(first)):
        next_round(gm)
        assert graph_ends(gm) == {"Ada": air}
        assert gm.row("Ada")["breath"] == (f"{air} !" if air else "DC 10 !")
    for dc in (10, 11):
        next_round(gm)
        assert gm.asked.startswith(f"Breath DC {dc} at −4")
        gm.enter(dc)
    next_round(gm)
    gm.enter(11)
    assert (gm.row("Ada")["breath"], gm.row("Ada")["hp"]) == ("drowning !", "0/12")

    gm.press("Ctrl+Z")
    assert (gm.turn, gm.row("Ada")["breath"], gm.row("Ada")["hp"]) == ("Ada", "DC 12 !", "12/12")

    gm.will_choose(gm.folder / "fight.md")
    gm.press("/export_your")
    log = (gm.folder / "fight.md").read_text(encoding="utf-8")
    assert all(words in log for words in ("Silt Lurker", "DC 15", "DC 10", "DC 11"))
    assert "DC 12" not in log and "drown" not in log


def test_a_fight_by_mouse_alone(gm):
    gm.launch()
    shelf = gm.window.library.list
    for name in ("Corvin Reed", "Crocodile"):
        index = shelf.model().index(gm.shelf.index(name))
        shelf.scrollTo(index)
        gm.click(shelf.viewport(), shelf.visualRect(index).center(), twice=True)
    gm.click(gm.window.toolbar.water)
    gm.pick("Rough")
    gm.drag_token("Crocodile", Spot(0, 0))
    gm.click("Start")
    gm.click("Roll")
    assert gm.turn == "Corvin Reed"

    gm.click("Swim down")
    gm.click("Roll")
    assert gm.row("Corvin Reed")["place"].startswith("under")
    gm.click("End turn")
    gm.click("Close and bite")
    assert "grappled by Crocodile" in gm.row("Corvin Reed")["status"]
    gm.click("Undo")
    assert "grappled" not in gm.row("Corvin Reed")["status"]
    gm.click("Redo")
    gm.click("End turn")
    gm.click("More…")
    gm.click("Free it")
    gm.click("Swim to air")
    gm.click("no")  # no attack of opportunity
    gm.click("Roll")
    gm.click("End turn")
    gm.click("End turn")
    gm.click("Climb out")
    gm.click("Roll")
    assert (gm.state.round, gm.row("Corvin Reed")["place"]) == (3, "on land")
    gm.will_choose(gm.folder / "fight.html")
    gm.menu("File", "Export…")
    gm.click("Export your log…")
    assert "Crocodile" in (gm.folder / "fight.html").read_text(encoding="utf-8")
    assert gm.keys_pressed == 0


def test_a_routine_turn_is_one_key(gm):
    gm.scene(Ada={"depth": 10, "swim_speed": 30}, Bo=ashore(), Eel=fish(side="foe"), Thug={"side": "foe"})
    for name in ("Bo", "Eel", "Thug", "Ada"):
        gm.press("Space")
        assert (gm.turn, gm.asked) == (name, "")


def test_a_swim_with_a_called_out_roll_is_four_keys_and_space(gm):
    gm.scene(Ada={"depth": 10}, Bo={})
    gm.press("u 1 7 Return Space")
    assert (gm.row("Ada")["place"], gm.turn) == ("surface", "Bo")


def test_the_party_and_three_sahuagin_in_a_rough_channel(gm):
    gm.launch()
    for query in ("party", "3 sahuagin"):
        gm.press("Ctrl+K")
        gm.enter(query)
    gm.menu("Water", "Channel")
    gm.press("Space")
    for called, total in enumerate((31, 32, 33, 34), 1):
        gm.enter(total)
        assert gm.column("init").count(str(total)) == 1
        assert ("?" in gm.column("init")) == (called < 4)
    assert gm.order[4:] == ["Sahuagin 1", "Sahuagin 2", "Sahuagin 3"]
    assert gm.state.round == 1 and gm.at_the_table


@pytest.mark.parametrize("sample", presets.samples())
def test_each_sample_plays_for_some_rounds(gm, sample):
    gm.launch(sample=sample)
    assert gm.window.windowTitle().startswith(presets.sample_title(sample))
    for _ in range(60):
        if gm.state.round < 3:
            gm.press("Return" if gm.asked else "Space")
    assert gm.state.round == 3
