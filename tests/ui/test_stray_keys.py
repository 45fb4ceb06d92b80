"""Keys meant for one thing never land in another."""

import pytest

from tests.table import fish


@pytest.mark.parametrize("selected", [False, True])
@pytest.mark.parametrize("keys", ["t 4", "l 4", "d 1 2", "u 1 2", "Space", "Space 1 2", "j t 4", "1 t 4"])
def test_a_command_typed_while_a_roll_waits_never_answers_it(gm, keys, selected):
    gm.scene(Ada={"depth": 10}, Eel=fish(side="foe"))
    gm.press("u")
    head = gm.session.history.head
    if selected:
        gm.select("Eel")
    gm.press(f"{keys} Return")
    assert gm.asked and gm.session.history.head is head
    gm.enter(15)
    assert gm.row("Ada")["place"] == "surface" and gm.row("Eel")["hp"] == "10/10"


def test_after_a_stray_space_the_second_enter_rolls(gm):
    gm.scene(Ada={"depth": 10})
    gm.press("u Space Return Return")
    assert gm.row("Ada")["place"] == "surface"


@pytest.mark.parametrize("attack", ["a Esc", "/act"])
@pytest.mark.parametrize("selected", [(), ("Ada",)])
def test_damage_after_an_attack_goes_to_the_nearest_enemy(gm, attack, selected):
    gm.scene(Ada=fish(), Bo={"depth": 5, "air": 1}, Far=fish(side="foe", x=30), Eel=fish(side="foe", x=5))
    gm.select(*selected)
    gm.press(f"{attack} t 4 Return")
    assert gm.column("hp") == ["10/10", "10/10", "10/10", "6/10"]


@pytest.mark.parametrize("keys", ["a", "a Esc Esc"])
def test_with_nobody_aimed_at_the_attacker_is_not_hurt(gm, keys):
    gm.scene(Ada=fish(), Bo=fish(side="foe" if "Esc" in keys else "party"))
    gm.press(f"{keys} t 4 Return")
    assert gm.column("hp") == ["10/10", "10/10"] and gm.window.turn.line.rows[0].choice.details == "Say whom."
    gm.press("Esc")
    gm.select("Ada")
    gm.press("t 4 Return")
    assert gm.column("hp") == ["6/10", "10/10"]


@pytest.mark.parametrize("typed", ["12", "2d6", "-3", ""])
def test_a_roll_that_was_not_needed_runs_no_command_and_opens_no_cell(gm, typed):
    gm.scene(Ada=fish(depth=10), Bo=fish())
    gm.select("Bo")
    gm.press("u")
    head = gm.session.history.head
    gm.enter(typed)
    assert gm.session.history.head is head and gm.at_the_table


def test_a_number_after_a_refusal_leaves_it_to_be_overruled(gm):
    gm.scene(Ada=fish(), Eel=fish(side="foe"))
    gm.press("/act /act 1 2 Return")
    head = gm.session.history.head
    gm.press("o")
    assert gm.session.history.head is not head


def test_an_amount_keeps_the_keys_after_a_click_on_the_table(gm):
    gm.scene(Ada=fish(hp=30), Bo=fish())
    gm.press("t 1")
    gm.select("Bo")
    gm.press("d 6 Return")
    assert gm.column("hp") == ["24/30", "10/10"]


@pytest.mark.parametrize(
    ("typed", "left"), [("13/2", 24), ("12+4", 14), ("(2d6+1)*2", 4), ("4 3", 30), ("1.5", 30)]
)
def test_an_amount_drops_and_joins_nothing(gm, typed, left):
    gm.scene(Ada=fish(hp=30))
    gm.press("t")
    gm.enter(typed)
    assert gm.row("Ada")["hp"] == f"{left}/30"
    assert gm.session.ready == (left < 30)


@pytest.mark.parametrize(("typed", "total"), [("12+4", 16), ("1d20+4", 24), ("33/2", 16)])
def test_a_roll_takes_arithmetic_and_dice(gm, typed, total):
    gm.scene(Ada={"depth": 10})
    gm.press("u")
    gm.enter(typed)
    assert f"Swim {total} " in gm.log


@pytest.mark.parametrize("attack", ["a", "/act"])
@pytest.mark.parametrize("selected", [(), ("Skum",)])
def test_after_an_attack_healing_and_effects_go_to_the_attacker(gm, attack, selected):
    hurt = {"hp": 20, "current_hp": 5, "ac": 30, "swim_speed": 30}
    spear = {"attacks": [{"name": "spear"}], "dice": "roll"}
    gm.scene(Ada=hurt | spear, Skum=hurt | {"side": "foe"})
    gm.select(*selected)
    gm.dice.faces = [2]
    gm.press(attack)
    gm.press("l 4 Return g")
    gm.enter("bless")
    assert gm.column("hp") == ["9/20", "5/20"]
    assert gm.column("status") == ["bless", ""]
