"""Finding a prepared scene again."""

from PySide6.QtWidgets import QApplication

from swimtracker.players.view import players_title
from swimtracker.ui.controllers import files


def prepare(gm, water, foe, key="Return"):
    gm.menu("File", "New encounter")
    gm.menu("Water", water)
    gm.press("Ctrl+K")
    gm.type(foe)
    gm.press(key)


def listed(gm):
    gm.menu("File", "Recent")
    labels = [each.text().partition(" — ")[0] for each in QApplication.activePopupWidget().actions()]
    while menu := QApplication.activePopupWidget():
        menu.close()
    return labels


def test_untitled_scenes_are_listed_by_file_water_and_foes_and_players_learn_none_of_it(gm):
    gm.launch()
    prepare(gm, "Harbor", "2 sahuagin")
    prepare(gm, "Lake", "kelpie", "Shift+Return")
    gm.will_choose(gm.folder / "week2-hag.swim")
    gm.press("Ctrl+S")
    assert listed(gm) == ["week2-hag · Lake: Kelpie", "Harbor: Sahuagin"]
    assert gm.window.windowTitle() == "week2-hag · Lake: Kelpie — swimtracker"
    gm.press("Space")
    assert players_title(gm.session.history) == "Lake"


def test_the_file_left_by_save_as_is_listed_again_if_the_new_one_is_lost(gm):
    gm.launch()
    prepare(gm, "Lake", "kelpie")
    gm.will_choose(gm.folder / "stick.swim")
    gm.press("Ctrl+S Ctrl+N")
    (gm.folder / "stick.swim").unlink()
    assert listed(gm) == ["Lake: Kelpie"]


def test_a_scene_is_named_from_the_turn_panel_and_keeps_that_name(gm):
    gm.launch()
    prepare(gm, "Lake", "kelpie")
    gm.click("Name this encounter")
    gm.enter(" ")
    assert "Type a name" in gm.panel
    gm.enter("Week 2")
    assert gm.button("Rename “Week 2”")
    gm.press("Space")
    assert listed(gm) == ["Week 2"]


def test_a_prepared_scene_stays_listed_when_played_fights_have_dropped_off(gm, monkeypatch):
    monkeypatch.setattr(files, "_RECENT_SHOWN", 1)
    gm.launch()
    prepare(gm, "Lake", "kelpie")
    for water in ("Harbor", "Channel"):
        prepare(gm, water, "chuul")
        gm.press("Space")
    assert listed(gm) == ["Channel: Chuul", "Lake: Kelpie"]
