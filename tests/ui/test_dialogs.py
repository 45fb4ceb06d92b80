"""The editors of creatures and water."""

from random import Random

import pytest
from PySide6.QtWidgets import QApplication, QTabWidget

from swimtracker.core.model.events import DiceRolled
from swimtracker.core.model.steps import Add
from swimtracker.ui.widgets.theme import colours
from tests.monsters import crocodile
from tests.table import every_game

BITE = {"name": "bite", "bonus": [5], "damage": "1d8+4", "kind": "piercing", "grab": True}


def fill_shown(gm, values, *, confirm=False):
    """Of the several fields by one name, those of the item that is shown."""
    for name, value in values.items():
        row = [each.isVisible() for each in gm.fields(name)].index(True)
        gm.fill({name: value}, row=row, confirm=False)
    if confirm:
        gm.press("Return")


def open_tab(gm, title):
    bar = gm.dialog.findChild(QTabWidget).tabBar()
    number = [bar.tabText(each) for each in range(bar.count())].index(title)
    gm.click(bar, bar.tabRect(number).center())


def test_attacks_are_added_changed_moved_and_removed(gm):
    gm.scene(Croc={"attacks": [BITE, {"name": "tail"}]})
    gm.press("Shift+E")
    open_tab(gm, "Attacks")
    fill_shown(gm, {"Damage": "1d8 + 6"})
    gm.click("Add another attack")
    gm.type("sword")
    fill_shown(gm, {"Bonus": "+11/+6", "Threatens on": 19})
    gm.click("Move this attack up")
    listed = gm.fields("Each attack")[0]
    assert [listed.item(row).text() for row in range(3)] == ["sword +11/+6", "bite +5 (1d8+6)", "tail +0"]
    listed.setCurrentRow(2)
    gm.click("Remove this attack")
    gm.click("OK")
    sword, bite = gm.creature("Croc").attacks
    assert (sword.bonus, sword.threat, bite.damage, bite.grab) == ((11, 6), 19, "1d8+6", True)


def test_a_mistake_on_another_page_is_brought_into_sight(gm):
    gm.scene(Croc={"attacks": [BITE, {"name": "tail"}]})
    gm.press("Shift+E")
    open_tab(gm, "Attacks")
    fill_shown(gm, {"Damage": "999d999"})
    gm.fields("Each attack")[0].setCurrentRow(1)
    open_tab(gm, "In a fight")
    gm.fill({"Fortitude": "4+2"}, confirm=False)
    open_tab(gm, "Defences")
    gm.fill({"DR": 5, "DR is overcome by": "magic"})
    field = QApplication.focusWidget()
    assert field.isVisible() and field.selectedText() == "999d999"
    gm.enter("2d6")
    croc = gm.creature("Croc")
    assert (croc.fort, croc.dr, croc.dr_bypass, croc.attacks[0].damage) == (6, 5, "magic", "2d6")


def test_looking_at_every_page_changes_nothing(gm):
    feats, text = ["Weapon Focus (bite, claw)"], "Croc\N{NO-BREAK SPACE}CR 2\r\nAC 14"
    gm.scene(Croc={"attacks": [BITE, {"name": "swarm", "bonus": []}], "feats": feats, "text": text})
    head = gm.session.history.head
    gm.press("Shift+E")
    open_tab(gm, "Attacks")
    gm.fields("Each attack")[0].setCurrentRow(1)
    gm.click("OK")
    assert not gm.dialog and gm.session.history.head is head


def test_the_stat_block_is_edited(gm):
    gm.scene(Croc={"text": "CR 2"})
    gm.press("Shift+E")
    open_tab(gm, "Stat block")
    gm.fill({"Stat block": "CR 3"})
    gm.type("AC 15")
    gm.click("OK")
    assert gm.creature("Croc").text == "CR 3\nAC 15"


def test_dice_typed_into_a_form_are_rolled_and_logged(gm):
    gm.scene(start=False, Ada={})
    gm.dice.faces = [3, 4]
    gm.press("/by_hand")
    gm.fill({"Name": "Eel", "Full hit points": "2d8+2"})
    rolls = [each for each in gm.session.history.events() if isinstance(each, DiceRolled)]
    assert gm.row("Eel")["hp"] == "9/9" and [(each.dice, each.total) for each in rolls] == [("2d8+2", 9)]
    gm.press("Ctrl+Z")
    assert gm.order == ["Ada"]


@every_game
@pytest.mark.parametrize("keys", ["Shift+E", "/edit_the_stretches", "/settings"])
def test_each_editor_fits_a_small_laptop(gm, game, keys):
    gm.scene(*[{"depth": 5}] * 30, rules=game, Ada={"attacks": [BITE]} if game == "pf1" else {})
    gm.press(keys)
    page = gm.dialog.scroller.widget().sizeHint()
    assert page.width() < 1200 and page.height() < 600
    gm.press("Esc")


def test_the_water_is_edited_mid_fight(gm):
    gm.scene({"depth": 30, "risen": 4}, Ada={"depth": 25}, Bo={"x": 150})
    gm.press("/edit_the_stretches")
    gm.fill({"Depth (ft)": 15, "Deck (ft above the water)": 5, "Shown to the players": "no"}, confirm=False)
    gm.fill({"Kind of deck": "pier"}, confirm=False)
    gm.click("Add another stretch")
    fill_shown(gm, {"Name": "Ice", "Roofed": True, "Depth (ft)": 0}, confirm=True)
    assert QApplication.focusWidget().selectedText() == "0" and gm.dialog.error.isVisible()
    gm.enter(20)
    first = gm.state.water[0]
    assert (first.deck, first.revealed, first.risen, gm.state.water[1].revealed) == (5, False, 4, None)
    assert gm.row("Ada")["place"] == "under 15 ft" and gm.row("Bo")["place"].startswith("under")
    gm.press("/edit_the_stretches")
    gm.click("Remove this stretch")
    assert not gm.button("Remove this stretch").isEnabled()
    gm.click("OK")
    assert [stretch.name for stretch in gm.state.water] == ["Ice"]


def test_blocking_a_stretch_in_the_editor_moves_whoever_it_would_bury(gm):
    gm.scene({"length": 20}, {"length": 20}, {}, Ada={"x": 35, "depth": 20})
    gm.press("/edit_the_stretches")
    gm.fields("Each stretch")[0].setCurrentRow(1)
    fill_shown(gm, {"Blocked": True}, confirm=False)
    gm.click("OK")
    assert (gm.creature("Ada").x, gm.news) == (45, "Moved to the nearest water: Ada.")
    gm.press("Ctrl+Z")
    assert gm.creature("Ada").x == 35 and not gm.state.water[1].blocked


def test_what_was_assumed_is_marked_and_has_the_cursor(gm):
    gm.scene(Ada={})
    gm.session.take(
        Add(creature={"name": "Eel", "initiative": 1}, assumed=(("fort", "No saves."), ("con", "No Con.")))
    )
    gm.select("Eel")
    gm.press("Shift+E")
    assert QApplication.focusWidget() is gm.fields("Fortitude")[0] and gm.fields("Fortitude")[0].isVisible()
    open_tab(gm, "Main")

    def is_amber(name):
        picture = gm.fields(name)[0].grab().toImage()
        return picture.pixelColor(picture.width() - 8, picture.height() // 2) == colours().warn_wash

    assert is_amber("Constitution") and not is_amber("Strength")
    gm.press("Esc")


@pytest.mark.parametrize("keys", ["Shift+E", "/edit_the_stretches"])
def test_any_keys_in_an_editor_are_taken_or_refused_whole(gm, keys):
    """A fault in a slot fails the test."""
    random = Random(keys)
    gm.scene({}, {"depth": 10}, Croc={"attacks": [BITE, {"name": "tail"}]}, Bo={})
    before = gm.state
    choices = "Tab Tab Tab Shift+Tab Ctrl+Tab Up Down Alt+A Alt+R 1 7 d / - , Backspace Return"
    for _ in range(250):
        if not gm.dialog:
            gm.press("Ctrl+Z" if gm.state != before else "")
            assert gm.state == before
            gm.press(keys)
        gm.press(random.choice(choices.split()))
    gm.press("Esc Esc")
    assert not gm.dialog


@every_game
def test_a_creature_of_any_game_is_added_by_hand_and_hurt_in_its_cell(gm, game):
    gm.scene(rules=game, start=False, Ada={})
    gm.press("/by_hand")
    gm.fill({"Name": "Eel", "Full hit points": "4*3"})
    gm.edit("Eel", "hp", "13/2")
    assert gm.row("Eel")["hp"] == "6/12"
    gm.edit("Eel", "hp", "-50")
    if gm.session.text_question:  # its death would go by a figure that wasn't given
        gm.enter(10)
    status = gm.state.rules.health.status(gm.creature("Eel"))
    assert gm.state.rules.statuses[status].gravity != "fine" and status in gm.row("Eel")["status"]


def add_hero_by_hand(gm):
    gm.scene(Croc=crocodile(initiative=30), start=False)
    gm.press("/by_hand")
    gm.fill({"Name": "Ada", "AC": 18, "Strength": 18, "Initiative": 1}, confirm=False)
    open_tab(gm, "Attacks")
    gm.click("Add another attack")


@pytest.mark.parametrize(
    ("name", "meant"),
    [("Rapier", ("piercing", 18, False)), ("Claw hammer, club", ("bludgeoning", 20, False))],
)
def test_a_new_attacks_name_fills_in_what_it_tells(gm, name, meant):
    add_hero_by_hand(gm)
    gm.enter(name)
    (attack,) = gm.creature("Ada").attacks
    assert (attack.kind, attack.threat, attack.natural) == meant


def test_renaming_a_listed_attack_changes_nothing_else(gm):
    gm.scene(Croc={"attacks": [{"name": "blade", "kind": "slashing"}]})
    gm.press("Shift+E")
    open_tab(gm, "Attacks")
    fill_shown(gm, {"Name": "rapier"}, confirm=True)
    assert gm.creature("Croc").attacks[0].kind == "slashing"


def test_a_cmd_that_was_not_typed_is_asked_for_when_it_is_first_needed(gm):
    add_hero_by_hand(gm)
    gm.enter("Rapier")
    assert gm.creature("Ada").cmd == 14 and "cmd" in dict(gm.creature("Ada").assumed)
    gm.press("Space /grapple")
    assert "CMD" in gm.panel and not gm.creature("Ada").hold
    gm.dice.faces = [8]
    gm.enter(20)
    assert "8 + 11 = 19 against CMD 20" in gm.log and "cmd" not in dict(gm.creature("Ada").assumed)
