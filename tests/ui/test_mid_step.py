"""A roll that is asked for after something has already happened in its step."""

from tests.table import ashore, fish

SPEAR = {"name": "spear", "bonus": [11, 6], "damage": "1d8+2", "kind": "piercing"}


def test_one_who_sinks_before_an_attack_is_shown_where_it_sank_to(gm):
    gm.scene(Oru={"depth": 5, "attacks": [SPEAR]}, Eel=fish(side="foe", depth=10, ac=12))
    before = gm.state
    gm.press("a")
    gm.enter(2)
    assert gm.asked.startswith("Attack")
    for said in ("Under 10 ft", "Fails by 8 and sinks to 10 ft", "The Swim check failed"):
        assert said in gm.panel
    assert gm.row("Oru")["place"] == "under 10 ft" and "off balance" in gm.row("Oru")["status"]
    assert gm.window.water.picture.tokens[0].depth == 10
    assert gm.session.history.state == before
    gm.press("Escape")
    assert gm.state == before and gm.row("Oru")["place"] == "under 5 ft" and "sinks" not in gm.panel


def test_a_second_strike_comes_after_the_wound_of_the_first(gm):
    gm.scene(Orc=ashore(side="foe", dice="ask", attacks=[SPEAR]), Oru=ashore(hp=30, ac=12))
    gm.press("a")
    gm.enter(15)
    assert "15 called against AC 12" in gm.panel
    gm.enter(7)
    assert gm.asked.startswith("Attack") and "leaving 23 hp" in gm.panel and gm.row("Oru")["hp"] == "23/30"


def test_each_save_comes_after_the_result_of_the_one_before(gm):
    gm.scene(Ada=ashore(ref=0), Bo=ashore(ref=0), Cy=ashore(ref=0))
    gm.line("6 ref 15 party")
    gm.enter(3)
    assert "Ada: Reflex" in gm.panel and gm.column("hp") == ["4/10", "10/10", "10/10"]
    gm.enter(18)
    assert "Bo: Reflex" in gm.panel and "Ada: Reflex" not in gm.panel
    assert gm.column("hp") == ["4/10", "7/10", "10/10"]


def test_damage_dice_come_after_the_save_that_was_failed(gm):
    gm.scene(rules="newera", Ada={"depth": 10, "air": 1, "hp": 50, "athletics": 20}, Bo=ashore())
    gm.press("Space")
    gm.enter(1)
    assert gm.session.question.request.purpose == "damage" and "Fails" in gm.panel


def test_a_script_written_meanwhile_has_nothing_of_the_unfinished_step(gm):
    gm.scene(Oru={"depth": 5, "attacks": [SPEAR]}, Eel=fish(side="foe", depth=10, ac=12))
    gm.press("a 2 Return")
    gm.will_choose(gm.folder / "scene.toml")
    gm.window.menus.actions["write_script"].trigger()
    gm.launch(gm.folder / "scene.toml")
    assert gm.row("Oru")["place"] == "under 5 ft"
