"""Drops, pastes and the library."""

import pytest
from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QDragLeaveEvent, QImage
from PySide6.QtWidgets import QApplication

from swimtracker.core.model.state import Spot
from swimtracker.ui.widgets.drops import DropZone
from tests.importers.samples import LURKER, RAIDER
from tests.table import fish
from tests.ui.gm import files, text
from tests.ui.seen import plain


def bestiary(gm, count):
    return gm.write("bestiary.txt", "\n".join(LURKER.replace("Lurker", f"Lurker {n}") for n in range(count)))


def link():
    data = QMimeData()
    data.setUrls([QUrl("https://bestiary.invalid/shark")])
    return data


def picture():
    data = QMimeData()
    data.setImageData(QImage(4, 4, QImage.Format.Format_RGB32))
    return data


def test_good_files_load_bad_ones_are_listed_and_one_drop_is_one_undo(gm):
    gm.launch()
    bad = [gm.write(f"bad {n}.txt", "A shopping list") for n in range(6)]
    gm.drop(files(gm.write("a.txt", LURKER), *bad, gm.write("b.txt", RAIDER.encode("utf-16"))))
    assert gm.order == ["Silt Lurker", "Tide Raider"] and gm.at_the_table
    assert all(path.name in gm.news + plain(gm.window.news.message.toolTip()) for path in bad)
    gm.press("Ctrl+Z")
    assert gm.order == []


def test_a_folder(gm):
    gm.launch()
    gm.write("vault/deep/raider.md", RAIDER)
    gm.drop(files(gm.write("vault/lurker.txt", LURKER).parent))
    gm.wait_until(lambda: gm.order)
    assert sorted(gm.order) == ["Silt Lurker", "Tide Raider"] and not gm.news


def test_files_are_also_chosen_from_the_menu(gm):
    gm.launch()
    gm.will_choose(gm.write("a.txt", LURKER), gm.write("b.txt", LURKER))
    gm.click("From files…")
    assert gm.order == ["Silt Lurker 1", "Silt Lurker 2"]


@pytest.mark.parametrize(
    ("make", "said"), [(link, "link"), (picture, "picture"), (lambda: text("Buy milk"), "stat block")]
)
def test_what_holds_no_creature_gets_advice(gm, make, said):
    gm.scene(Ada={})
    head = gm.session.history.head
    gm.drop(make())
    assert said in gm.news and gm.session.history.head is head


def test_an_empty_clipboard_gets_advice(gm):
    gm.launch()
    gm.press("Ctrl+V")
    assert gm.news and gm.order == []


def test_a_script_gives_its_creatures_and_is_not_written_to(gm):
    gm.scene(Ada={})
    script = gm.write("eels.toml", source := 'creatures = [{ name = "Eel", side = "foe" }]')
    gm.drop(files(script))
    assert sorted(gm.order) == ["Ada", "Eel"] and script.read_text() == source


def test_an_empty_encounter_takes_the_game_of_what_is_dropped(gm):
    gm.launch()
    gm.drop(files(gm.write("kess.toml", 'rules = "newera"\ncreatures = [{ name = "Kess" }]')))
    assert (gm.order, gm.state.rules.name) == (["Kess"], "newera")
    gm.paste(LURKER)
    assert gm.order == ["Kess"]
    assert "plays NewEra, so Silt Lurker went to your library for Pathfinder 1e" in gm.news
    gm.paste(LURKER)
    assert "1 there already" in gm.news


def test_a_saved_encounter_opens(gm):
    gm.scene(Ada={})
    path = gm.session.document.path
    gm.press("Ctrl+N")
    gm.drop(files(path))
    assert (gm.turn, gm.session.document.path) == ("Ada", path)


def test_a_large_file_goes_to_the_library_while_play_goes_on(gm):
    gm.scene(Ada=fish(), Bo=fish())
    gm.drop(files(bestiary(gm, 250)))
    gm.wait_until(gm.window.news.progress.isVisible)
    gm.press("Space")
    gm.wait_until(lambda: "library" in gm.news)
    assert gm.news.startswith("250 creatures went") and (gm.order, gm.turn) == (["Ada", "Bo"], "Bo")
    gm.press("Ctrl+K")
    gm.enter("lurker 249")
    assert "Silt Lurker 249" in gm.order


@pytest.mark.parametrize("cancel", [lambda gm: gm.click("Cancel"), lambda gm: gm.press("Esc")])
def test_an_import_is_cancelled(gm, cancel):
    gm.launch()
    shelf = gm.shelf
    gm.drop(files(bestiary(gm, 3000)))
    gm.wait_until(gm.window.news.progress.isVisible)
    cancel(gm)
    assert "cancelled" in gm.news
    gm.drop(files(gm.write("folder/raider.txt", RAIDER).parent))
    gm.wait_until(lambda: gm.order)
    assert (gm.order, gm.shelf) == (["Tide Raider"], shelf)


def test_a_second_import_is_told_to_wait(gm, qtbot):
    gm.launch()
    for _ in range(2):
        gm.drop(files(bestiary(gm, 3000)))
    qtbot.wait(80)  # for a few reports of progress
    assert "still running" in gm.news


def test_an_import_never_lands_in_another_encounter(gm):
    gm.scene(Ada={})
    gm.drop(files(gm.write("folder/lurker.txt", LURKER).parent))
    gm.press("Ctrl+N")
    gm.wait_until(lambda: gm.order or "library" in gm.news)
    assert gm.order == [] and "Silt Lurker" in gm.shelf


def test_a_drop_while_a_roll_is_asked_adds_nothing_and_says_so(gm):
    gm.scene(Ada={"depth": 10})
    gm.press("u 1")
    gm.drop(files(gm.write("a.txt", LURKER), gm.write("b.txt", "junk")))
    assert "Nothing was added" in gm.news and gm.order == ["Ada"]
    gm.enter(5)
    assert gm.row("Ada")["place"] == "surface"


def test_a_drop_on_the_water_lands_there(gm):
    gm.scene(Ada={})
    water, spot = gm.window.water, Spot(10, 15)
    gm.drop(text(LURKER), water.viewport(), water.point_of(spot).toPoint())
    assert gm.creature("Silt Lurker").spot == spot


@pytest.mark.parametrize("target", ["table", "list", "search"])
def test_the_zone_lights_up_while_something_is_held_over_it(gm, target):
    gm.scene(Ada={})
    gm.line("panel library")
    window, data = gm.window, text(LURKER)
    onto = getattr(window if target == "table" else window.library, target)

    def lit():
        return [zone.parent() for zone in window.findChildren(DropZone) if zone.isVisible()]

    with gm.dragging(data, onto):
        (area,) = lit()
        assert area.isAncestorOf(onto)
    assert not lit()
    assert ("Silt Lurker" in gm.order, "Silt Lurker" in gm.shelf) == (target == "table", target != "table")


def test_the_zone_goes_dark_when_the_drag_leaves(gm):
    gm.scene(Ada={})
    with pytest.raises(InterruptedError), gm.dragging(text(LURKER)):
        QApplication.sendEvent(gm.window.windowHandle(), QDragLeaveEvent())
        raise InterruptedError  # before it is let go
    assert not any(zone.isVisible() for zone in gm.window.findChildren(DropZone))


def test_a_creature_is_dragged_from_the_library(gm):
    gm.launch()
    gm.press("Ctrl+K")
    gm.type("2 croc")
    model = gm.window.library.model
    gm.drop(model.mimeData([model.index(0)]))
    assert gm.order == ["Crocodile 1", "Crocodile 2"] and gm.at_the_table


@pytest.mark.parametrize(
    ("keys", "added"),
    [
        ("s h a r k", ["Shark"]),
        ("2 Space s h a r k", ["Shark 1", "Shark 2"]),
        ("s h a r k Space x 2", ["Shark 1", "Shark 2"]),
        ("s h a r k Tab Up", ["Shark 1", "Shark 2"]),
        ("3 Space e e l Esc Ctrl+K s h a r k", ["Shark"]),
        ("z z z", []),
    ],
)
def test_the_library_is_searched_with_a_count(gm, keys, added):
    gm.launch()
    gm.press(f"Ctrl+K {keys} Return")
    assert gm.order == added


def test_a_party_is_saved_and_joins_another_scene(gm):
    gm.scene(Ada={"hp": 21}, Bo={}, Eel={"side": "foe"})
    gm.line("save the party")
    gm.enter("Tuesday")
    gm.launch(sample="storm")
    gm.press("Ctrl+N Ctrl+K")
    gm.enter("tues")
    assert (gm.order, gm.column("hp")) == (["Ada", "Bo"], ["21/21", "10/10"])


def test_saving_a_party_over_its_namesake_says_so_before_and_after(gm):
    gm.scene(Ada={})
    gm.line("save the party")
    gm.enter("Tuesday crew")
    gm.scene(start=False, Bo={})
    gm.line("save the party")
    gm.type("tuesday  CREW")
    assert 'replaces "Tuesday crew" (Ada)' in gm.panel
    gm.press("Return")
    gm.click("Take that back")
    gm.press("Ctrl+K")
    gm.enter("tuesday")
    assert sorted(gm.order) == ["Ada", "Bo"]


def test_a_row_is_saved_to_the_library_removed_and_put_back(gm):
    gm.scene(Grindle={"hp": 21})
    gm.menu("Creature", "Save to the library")
    gm.press("Ctrl+K g r i n d l e")
    assert gm.shelf == ["Grindle"]
    shelf = gm.window.library.list
    gm.right_click(shelf.viewport(), shelf.visualRect(shelf.model().index(0)).center())
    gm.pick("Remove from the library")
    assert gm.shelf == []
    gm.click("Put it back")
    assert gm.shelf == ["Grindle"]
