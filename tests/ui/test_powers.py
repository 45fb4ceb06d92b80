"""Powers and spells in the real window, with the library's creatures."""

from pathlib import Path

from swimtracker.exports.render import render
from swimtracker.library import starters
from tests.monsters import crocodile
from tests.table import fish
from tests.ui.test_fighting import click_in_stat_block, hp, offers, result

_LIBRARY = {each.name: each.fields for each in starters.creatures("pf1")}
HERO = fish(ac=10, hp=90, fort=5, ref=5, will=5, hit_dice=7, con=16, cmd=15)
WIZARD = HERO | {"caster_level": 7, "spell_dc": 15}


def monster(name, **more):
    return {key: each for key, each in _LIBRARY[name].items() if key != "name"} | {"side": "foe"} | more


def keys_for(gm, keys):
    gm.keys_pressed = 0
    gm.press(keys)
    return gm.keys_pressed


def test_haste_on_the_party_takes_five_keys(gm):
    gm.scene(Quillon=WIZARD, Brannoc=HERO | {"x": 10}, Eel=fish(side="foe", x=30))
    assert keys_for(gm, "/has") == 5
    assert gm.column("status") == ["haste (7)", "haste (7)", ""]
    assert "haste (1 used)" in gm.window.stat_block.text.toPlainText()


def test_a_lightning_bolt_catches_those_in_line_and_one_key_drops_any(gm):
    skum = {f"Skum {n}": monster("Skum", x=10 * n, hp=60) for n in (1, 2, 3)}
    gm.scene(Quillon=WIZARD, **skum, Behind=monster("Skum", x=-40))
    assert keys_for(gm, "/lig") == 5
    gm.enter(20)
    assert [hp(gm, name) for name in (*skum, "Behind")] == [50, 50, 50, 20]
    theirs = render(gm.session.history, "md", players=True).decode()
    assert "Skum 2 is a target of Quillon's lightning bolt: 20 damage rolled" in theirs
    assert "Reflex" not in theirs
    gm.press("Ctrl+Z /lig2 2 0 Return")
    assert [hp(gm, name) for name in skum] == [50, 60, 50]


def test_a_box_drops_a_target_by_mouse(gm):
    gm.scene(Turtle=monster("Dragon turtle"), Ada=HERO | {"x": 20}, Bo=HERO | {"x": 25})
    gm.click("Breath weapon on Ada, Bo")
    gm.click("1  Ada")
    gm.click("Breath weapon on Bo")
    assert gm.session.question.request.name == "Bo"


def test_a_breath_weapon_takes_four_keys_and_their_totals_and_then_recharges(gm):
    gm.scene(Turtle=monster("Dragon turtle"), Ada=HERO | {"x": 20}, Bo=HERO | {"x": 25})
    assert keys_for(gm, "/br") == 4
    gm.enter(25)
    gm.enter(3)
    assert (hp(gm, "Ada"), hp(gm, "Bo"), gm.row("Turtle")["status"]) == (54, 18, "breath weapon in 4")
    assert "Ada: 25, saves; 36 damage" in result(gm)
    gm.press("Space Space Space")
    assert not any(each.startswith("Breath") for each in offers(gm))


def test_the_save_against_a_hits_slime_comes_up_by_itself(gm):
    gm.scene(Aboleth=monster("Aboleth", x=40), Ada=HERO)
    gm.dice.faces = [15, 1]
    gm.press("a")
    assert gm.asked.startswith("Fortitude DC 20")
    gm.enter(12)
    assert "Con −4" in gm.row("Ada")["status"] and "slimed" in gm.row("Ada")["status"]


def test_the_aboleths_powers_are_in_sight_and_count_their_uses(gm):
    gm.scene(Aboleth=monster("Aboleth", x=40), Ada=HERO)
    view = gm.window.stat_block.text
    last = view.document().find("hypnotic pattern")
    assert view.viewport().rect().contains(view.cursorRect(last))
    click_in_stat_block(gm, "dominate monster")
    gm.press("Return 3 Return")
    assert "●●○" in gm.window.stat_block.text.toPlainText() and "dominated" in gm.row("Ada")["status"]


def test_leaving_a_foes_reach_offers_its_attack_first(gm):
    gm.scene(Ada=HERO, Croc=crocodile(x=5, ready=True))
    gm.dice.faces = [10, 1, 1]
    gm.press("b")
    assert "Ada moves while in reach of Croc. Attack of opportunity?" in gm.panel
    gm.press("Return")
    assert (hp(gm, "Ada"), gm.creature("Ada").x) == (85, -60)
    gm.press("Ctrl+Z b n Return")
    assert (hp(gm, "Ada"), gm.creature("Ada").x) == (90, -60)


def test_a_readied_action_comes_before_its_trigger(gm):
    gm.scene(
        Ada=HERO | {"attacks": [{"name": "spear", "damage": "1d8", "kind": "piercing"}]}, Croc=crocodile(x=5)
    )
    gm.press("/ready_if_it_moves Space")
    assert offers(gm)["Ada acts now"] == "readied: if it moves"
    gm.click("Ada acts now")
    gm.press("a 1 9 Return 4 Return Space")
    assert (gm.turn, hp(gm, "Croc")) == ("Croc", 18)
    assert "4 damage rolled" in render(gm.session.history, "md", players=True).decode()


def test_sneak_attack_dice_are_asked_for_once(gm):
    gm.scene(
        Ada=HERO | {"attacks": [{"name": "knife", "damage": "1d4", "kind": "piercing"}], "dice": "roll"},
        Croc=crocodile(x=5, hp=60),
    )
    gm.press("/sneak_flank")
    assert "Sneak attack" in gm.panel
    gm.dice.faces = [15]
    gm.enter("2d6")
    assert gm.creature("Ada").sneak_attack == "2d6" and "flanking" in result(gm) and hp(gm, "Croc") < 50


HARDY = {"name": "hardy", "text": "+2 against spells.", "passive": True, "bears_on": ["save"], "bonus": 2}


def test_a_trait_that_is_not_played_is_said_at_the_roll_and_one_key_adds_it(gm):
    gm.scene(Ada=HERO | {"abilities": [HARDY]})
    gm.line("6 ref 15")
    assert "Ada's hardy: +2 against spells." in gm.panel
    gm.press("F9 1 3 Return")
    assert hp(gm, "Ada") == 87


def test_after_a_roll_of_the_trackers_own_one_key_adds_such_a_trait(gm):
    gm.scene(Ada=HERO, Eel=HERO | {"side": "foe", "abilities": [HARDY]})
    gm.dice.faces = [8]
    gm.line("6 ref 15 eel")
    assert hp(gm, "Eel") == 84 and "Eel's hardy" in result(gm)
    gm.press("F9")
    assert hp(gm, "Eel") == 87 and not any("hardy" in each for each in offers(gm))


def test_a_miss_chance_is_asked_for_as_a_d100(gm):
    gm.scene(
        Ada=HERO | {"attacks": [{"name": "spear", "damage": "1d8", "kind": "piercing"}]}, Croc=crocodile(x=5)
    )
    gm.press("/effect_blur_croc a 1 9 Return")
    assert gm.asked == "Miss chance: 1d100, needs 21"
    gm.enter(20)
    assert "lost to the miss chance" in result(gm)


def old_fight(gm):
    """A fight of release 2.0.0, whose foe has only the text of its powers."""
    return gm.write("old.swim", (Path(__file__).with_name("version_2_fight.swim")).read_bytes())


def test_the_creatures_of_an_old_fight_gain_their_powers_and_the_file_is_left_alone(gm):
    path = old_fight(gm)
    before = path.read_bytes()
    gm.launch(path)
    assert "gained powers" in gm.news and "cold" in gm.creature("Brine Drake").immune
    gm.quit()
    assert path.read_bytes() == before
    gm.launch(path)
    gm.press("Space")
    gm.launch(path)
    assert not gm.news and [each.name for each in gm.creature("Brine Drake").abilities] == ["breath weapon"]


def test_enter_takes_the_row_that_the_arrows_have_marked(gm):
    gm.scene(Ada=HERO)
    gm.press("/")
    gm.type("effect s")
    second = gm.rows[1]
    gm.press("Down Return")
    assert f"“{gm.creature('Ada').effects[0].name}”" in second


def test_a_powers_tooltip_in_the_stat_block_is_rich_text(gm):
    gm.scene(Aboleth=monster("Aboleth"))
    tip = gm.window.stat_block.text.document().find("dominate monster").charFormat().toolTip()
    assert tip.startswith("<qt><p") and "&lt;" not in tip
