"""Many creatures stay manageable, and the party's trouble stands out among them."""

import pytest
from PySide6.QtWidgets import QApplication

from swimtracker.ui.table import painter
from swimtracker.ui.table.rows import Chip, Column
from swimtracker.ui.widgets.theme import DARK, LIGHT, colours
from tests.importers.samples import LURKER
from tests.table import ashore, fish


def in_sight(gm):
    return [name for number, name in enumerate(gm.order) if not gm.window.table.isRowHidden(number)]


def eels(count, **fields):
    return {f"Eel {number}": fish(side="foe", **fields) for number in range(1, count + 1)}


def test_downed_foes_fold_into_one_row_once_they_are_not_selected(gm):
    gm.scene(Ada=ashore(), **eels(3), Bo=ashore(current_hp=-3))
    tall = gm.window.table.wanted_height()
    gm.select("Eel 1", "Eel 2", "Eel 3")
    gm.press("t 4 0 Return")
    assert in_sight(gm) == ["Ada", "Eel 1", "Eel 2", "Eel 3", "Bo", "3 foes down"]
    gm.press("Space")
    assert in_sight(gm) == ["Ada", "Bo", "3 foes down"] and gm.row("3 foes down")["status"] == "3 dead"
    assert gm.window.table.wanted_height() < tall
    gm.press("k")
    assert gm.window.table.selected_ids() == [gm.creature("Ada").id]
    gm.click(*gm.cell("3 foes down", "name"))
    assert len(in_sight(gm)) == 6
    gm.click(*gm.cell("3 foes down", "name"))
    gm.window.table.select([gm.creature("Eel 2").id])  # as a click on its token does
    assert in_sight(gm) == ["Ada", "Eel 2", "Bo", "3 foes down"]
    gm.press("Ctrl+Z Ctrl+Z")
    assert in_sight(gm) == ["Ada", "Eel 1", "Eel 2", "Eel 3", "Bo"]


def test_the_table_with_a_fold_row_is_a_sound_model(gm, qtmodeltester):
    gm.scene(Ada={}, **eels(2, current_hp=-30))
    qtmodeltester.check(gm.window.model)
    gm.press("Ctrl+A")
    assert len(gm.window.table.selected_ids()) == 3


def test_red_is_for_the_party_alone(gm):
    in_peril = {"depth": 20, "air": 0, "current_hp": -3}
    gm.scene(start=False, Ada=in_peril, Orc=in_peril | {"side": "foe"}, Monk=in_peril | {"side": "neutral"})
    picture, reds = gm.window.table.viewport().grab().toImage(), (colours().bad, colours().bad_wash)

    def has_red(name):
        box = gm.window.table.visualRect(gm.index(name, "name"))
        return any(picture.pixelColor(x, box.center().y()) in reds for x in range(picture.width()))

    assert [has_red(name) for name in gm.order] == [True, False, False]


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_full_breath_does_not_look_like_a_spent_one(gm, scheme):
    gm.scene(start=False, Ada={}, Bo={"depth": 10, "air": 6})
    gm.window.appearance.choose(scheme)
    gm.settle()
    picture = gm.window.table.viewport().grab().toImage()
    full, spent = (picture.pixelColor(gm.cell(name, "breath")[1]) for name in gm.order)
    assert spent == colours().line and abs(full.lightness() - spent.lightness()) > 40


def test_no_chip_is_cut_into_another_number():
    row = [Chip("water breathing (128)"), Chip("grappled by Eel 12", short="gripped"), Chip("cover +10")]
    whole = {chip.text for chip in row} | {"gripped", "and 1 more", "and 2 more"}
    for room in range(60):
        shown = [chip.text for chip in painter.fit(row, room, lambda chip: len(chip.text))]
        assert all(
            text in whole or (text.endswith("…") and not any(map(str.isdigit, text))) for text in shown
        )
        assert len("".join(shown)) <= max(1, room)
    assert shown == [chip.text for chip in row]


def test_rows_get_lower_before_any_goes_out_of_sight(gm):
    gm.scene(start=False, **eels(2))
    roomy = gm.window.table.rowHeight(0)
    gm.scene(start=False, **eels(60))
    table = gm.window.table
    assert table.fontMetrics().height() < table.rowHeight(0) < roomy
    assert sum(table.columnWidth(column) for column in Column) <= table.viewport().width()


def test_foes_never_share_a_colour_with_the_party():
    for theme in (LIGHT, DARK):
        party, others = ([theme.creature(slot) for slot in slots] for slots in (range(50), range(-50, 0)))
        assert max(each.hsvSaturation() for each in others) < min(each.hsvSaturation() for each in party)


def add_from_library(gm, text):
    gm.press("Ctrl+K")
    gm.enter(text)


def test_foes_added_together_share_one_initiative(gm):
    gm.scene(start=False, Ada={"initiative": None}, **eels(2, initiative=None))
    for text in ("3 sahuagin", "2 shark"):
        add_from_library(gm, text)
    gm.dice.faces = [2, 3, 10, 5]
    gm.press("Space")
    gm.enter(19)
    sahuagin, shark = (gm.creature(name).init + die for name, die in [("Sahuagin 1", 10), ("Shark 1", 5)])
    rolled = {each.name: each.initiative for each in gm.state.creatures}
    assert [rolled[name] for name in sorted(rolled)] == [19, 2, 3, *[sahuagin] * 3, *[shark] * 2]


def test_foes_that_join_together_are_asked_for_one_initiative(gm):
    gm.scene(settings={"ask_foe": True}, Ada={})
    add_from_library(gm, "3 shark")
    gm.enter(12)
    assert not gm.asked and gm.column("init") == ["20", "12", "12", "12"]


def test_a_summons_acts_after_its_caster_and_leaves_on_time(gm):
    gm.scene(Ada=ashore(), Oru=ashore(x=15), Bo=ashore())
    gm.press("Space")
    gm.dice.faces = [2]
    gm.press("/summon")
    gm.enter("1d3 dolph")
    gm.enter(2)
    assert gm.order == ["Ada", "Oru", "Dolphin 1", "Dolphin 2", "Bo"] and gm.at_the_table
    dolphin = gm.creature("Dolphin 2")
    assert (dolphin.side, dolphin.x, dolphin.in_water) == ("party", 15, True)
    turns = []
    while len(gm.order) > 3 and len(turns) < 20:
        gm.press("Space")
        turns.append(gm.turn)
    assert turns.count("Dolphin 2") == 2 and turns[-1] == "Oru"


def test_a_paste_takes_a_count(gm):
    gm.launch()
    QApplication.clipboard().setText(LURKER)
    gm.press("/paste_several")
    gm.enter("1 2")
    assert gm.order == []
    gm.enter("1+2")
    gm.dice.faces = [7]
    gm.press("Space")
    assert (
        gm.order == ["Silt Lurker 1", "Silt Lurker 2", "Silt Lurker 3"] and len(set(gm.column("init"))) == 1
    )


@pytest.mark.parametrize(
    ("typed", "added"), [("1d4+1 shark", 5), ("shark x3*2", 6), ("100 shark", 0), ("1.5 shark", 0)]
)
def test_the_librarys_count_is_read_whole(gm, typed, added):
    gm.launch()
    add_from_library(gm, typed)
    assert len(gm.order) == added and ("1d4+1" in gm.log) == ("d" in typed)


def test_an_encounter_made_in_the_window_does_not_stop_at_each_failed_swim(gm):
    gm.launch()
    assert not gm.state.settings.stop_for_swims
    gm.scene(Ada={})
    assert gm.state.settings.stop_for_swims
    gm.press("Ctrl+N")
    assert not gm.state.settings.stop_for_swims


def test_unfolded_rows_are_as_high_as_the_others(gm):
    gm.scene(Ada=ashore(), **eels(30, current_hp=-30))
    gm.window.resize(1366, 1400)
    gm.press("j Down Return")
    table = gm.window.table
    assert len(in_sight(gm)) == 32 and len({table.rowHeight(number) for number in range(32)}) == 1


def test_a_hidden_casters_summons_is_hidden_and_can_be_made_before_the_start(gm):
    gm.scene(start=False, Hag=fish(side="foe", hidden=True), Ada={"initiative": 15})
    gm.select("Hag")
    gm.press("/summon")
    gm.enter("shark")
    gm.enter("1 min")
    gm.press("Space")
    shark = gm.creature("Shark")
    assert (shark.side, shark.hidden, gm.order) == ("foe", True, ["Hag", "Shark", "Ada"])
