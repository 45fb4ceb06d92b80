"""Special abilities: those that are played, and those that are left to the GM."""

import textwrap

import pytest

from swimtracker.core.fields import fields_of
from swimtracker.core.options import options
from swimtracker.importers import read_paste, summary
from swimtracker.rules.pf1.model import Pf1Ability
from tests.importers.samples import monster, pasted, powers
from tests.table import fish, pathfinder

STING = "Melee sting +11 (1d8+5 plus poison and trip), 2 fins +6 (1d4+2)"
POISON = (
    "Poison (Ex) Sting—injury; save Fort DC 17; frequency 1/round for 5 rounds; effect {}; cure 2 saves."
    " The save DC is Constitution-based."
)


def only(found):
    (ability,) = found.fields["abilities"]
    return ability


def has(ability, **keys):
    """None stands for a key that it must not have."""
    assert {key: ability.get(key) for key in keys} == keys


def test_a_poison_is_named_for_its_creature_and_comes_with_the_hit():
    found = pasted(monster(offense=STING, abilities=POISON.format("1d3 Strength damage and 1 Con")))
    assert only(found) == {
        "name": "reef horror poison", "save": "fort", "dc": 17, "frequency": 5, "cure": 2,
        "ability_damage": {"str": "1d3", "con": "1"}, "tags": ["poison", "mundane"],
    }  # fmt: skip
    sting, fins = found.fields["attacks"]
    has(sting, on_hit=["reef horror poison"], rider="trip")
    assert ("on_hit" in fins, found.assumed) == (False, {})
    assert set(summary(found)["abilities"][0]) == set(fields_of(Pf1Ability))


@pytest.mark.parametrize(
    ("effect", "keys", "is_whole"),
    [
        ("1d2 Dex plus nausea", {"effect": ["nauseated"], "rounds": "1"}, True),
        ("2d6 acid damage and 1 Con drain", {"damage": "2d6", "damage_type": "acid", "half": False}, True),
        ("1d2 Wis plus a taste for brine", {"ability_damage": {"wis": "1d2"}}, False),
        ("1d2 Str or 1d2 Dex", {"ability_damage": None, "frequency": 5}, False),
    ],
)
def test_a_poison_s_effect_is_played_as_far_as_it_is_plain(effect, keys, is_whole):
    found = pasted(monster(offense=STING, abilities=POISON.format(effect)))
    has(only(found), **keys)
    assert ("abilities" not in found.assumed, effect not in only(found).get("text", "")) == (is_whole,) * 2


def test_a_poison_finds_its_attack_by_how_it_is_delivered():
    found = pasted(monster(offense="Melee sting +11 (1d8), bite +11 (1d6)", abilities=POISON.format("1 Str")))
    assert [each.get("on_hit") for each in found.fields["attacks"]] == [["reef horror poison"], None]


def test_a_disease_gives_only_a_reminder():
    text = (
        "Disease (Su) Barnacle Rot: Bite—injury; save Fort DC 15; onset 2 days; frequency 1/day;"
        " effect 1d4 Cha; cure 1 save."
    )
    found = pasted(monster(offense="Melee bite +11 (1d8 plus disease)", abilities=text))
    has(
        only(found),
        name="barnacle rot",
        effect=["barnacle rot"],
        frequency=None,
        ability_damage=None,
        uses=None,
    )
    has(found.fields["attacks"][0], on_hit=["barnacle rot"], rider=None)


@pytest.mark.parametrize(
    ("figures", "keys"),
    [
        ("70-ft. line, DC 19, 8d6 acid", {"save": "ref", "damage": "8d6", "recharge": "1d4"}),
        (
            "30-ft. cone, 6d8 fire, Reflex DC 19 half, usable every 1d6 rounds",
            {"recharge": "1d6", "tags": ["steam"]},
        ),
        ("15-ft. cone, 3d6 cold, DC 19, 2/day", {"uses": 2, "recharge": None, "text": "15-ft. cone"}),
        (
            "20-ft. cone, 1d4 Dex damage, Fortitude DC 19 negates, once per minute",
            {"save": "fort", "recharge": "10"},
        ),
    ],
)
def test_a_breath_weapon_s_figures_come_in_any_order(figures, keys):
    found = pasted(monster(offense=f"Special Attacks breath weapon ({figures})"))
    has(only(found), dc=19, area=True, aimed_at="foes", **keys)
    assert found.assumed == {}


@pytest.mark.parametrize(
    ("lines", "keys"),
    [
        ({"head": "Aura stench (DC 16, 8 rounds)"}, {"aura": 30, "effect": ["sickened"], "rounds": "8"}),
        ({"head": "Aura cold (10 ft., 2d6 cold)"}, {"name": "cold aura", "aura": 10, "damage": "2d6"}),
        (
            {"head": "Aura frightful presence (90 ft., DC 18)"},
            {"aura": 90, "save": "will", "rounds": "5d6", "most_hit_dice": "fewer", "panics": 4},
        ),
        (
            {"defense": "\nDefensive Abilities ink cloud"},
            {"effect": ["ink"], "recharge": "10", "action": "free"},
        ),
        (
            {"offense": "Special Attacks blood drain (1d4 Con)"},
            {"aura": "grip", "ability_damage": {"con": "1d4"}},
        ),
        ({"offense": "Special Attacks trample (2d6+7, DC 19)"}, {"damage": "2d6+7", "action": "full"}),
        (
            {"offense": "Special Attacks channel negative energy 4/day (DC 15, 3d6)"},
            {"damage": "3d6", "dc": 15, "uses": 4, "save": "will"},
        ),
    ],
)
def test_a_common_ability_needs_only_its_figures(lines, keys):
    has(only(pasted(monster(**lines))), **keys)


def test_a_jet_comes_from_its_speed():
    has(only(pasted(monster().replace("swim 40 ft.", "swim 40 ft., jet 150 ft."))), move=150, action="full")


@pytest.mark.parametrize(
    ("offense", "keys"),
    [
        (
            "bite +9 (1d6 plus paralysis)\nSpecial Attacks paralysis (1d4 minutes, DC 16)",
            {"rounds": "(1d4)*10"},
        ),
        (
            "bite +9 (1d6 plus bleed)\nSpecial Attacks bleed (1d4)",
            {"effect": [{"name": "bleed", "bleed": "1d4"}]},
        ),
        ("bite +9 (1d6 plus 2 bleed)", {"effect": [{"name": "bleed", "bleed": "2"}]}),
        ("bite +9 (1d6 plus 1d4 Con)", {"ability_damage": {"con": "1d4"}, "save": None}),
        ("swarm (2d6)\nSpecial Attacks distraction (DC 14)", {"effect": ["nauseated"], "dc": 14}),
    ],
)
def test_what_a_hit_brings(offense, keys):
    found = pasted(monster(offense=f"Melee {offense}"))
    has(only(found), **keys)
    has(found.fields["attacks"][0], on_hit=[only(found)["name"]], rider=None)


@pytest.mark.parametrize(
    ("words", "keys"),
    [
        (
            "Twice per day as a swift action, it booms. All creatures within 40 feet must succeed at a"
            " DC 17 Will save or be shaken for 2d4 rounds. This is a sonic fear effect.",
            {"action": "free", "uses": 2, "effect": ["shaken"], "rounds": "2d4", "area": True,
             "tags": ["fear"], "text": "Within 40 feet."},
        ),
        (
            "Once every 1d6 rounds, it boils a 20-foot burst for 5d6 fire damage (Reflex DC 17 half).",
            {"recharge": "1d6", "damage": "5d6", "damage_type": "fire", "half": None, "tags": ["steam"]},
        ),
        (
            "As a move action it glares at one foe, which becomes dazed for 1 round unless it succeeds at a"
            " DC 17 Will save. One that saves is immune to that glare for 24 hours.",
            {"action": "move", "effect": ["dazed"], "immune_after": "success", "aimed_at": "foe",
             "text": None},
        ),
    ],
)  # fmt: skip
def test_a_plain_save_in_a_paragraph_is_played(words, keys):
    found = pasted(monster(abilities=f"Surge (Su) {words}"))
    has(only(found), dc=17, **keys)
    assert found.assumed == {}


@pytest.mark.parametrize(
    "words",
    [
        "As a move action it sprays. Foes make a DC 17 Fortitude save or take 1d4 Con damage per round.",
        "As a move action it sings. Foes make a DC 17 Will save or be dazed or confused, as it likes.",
        "As a move action it spits, as a touch attack. The foe makes a DC 17 Reflex save or falls prone.",
        "Once per day it bursts, for 4d6 cold damage and 4d6 sonic damage (DC 17 Reflex half).",
    ],
)
def test_what_isn_t_plain_is_listed_with_its_words_and_its_dc(words):
    found = pasted(monster(abilities=f"Surge (Su) {words}"))
    has(only(found), dc=17, text=words, effect=None, damage=None, ability_damage=None, passive=None)
    assert "surge" in found.assumed["abilities"]


def test_an_aura_works_by_itself_unless_it_picks_its_victims():
    words = (
        "Murk (Ex) While underwater it sheds silt. {} must make a DC 16 Fortitude save each round or lose the"
        " ability to breathe air (but gain the ability to breathe water) for 2 hours."
    )
    everyone, some = (
        only(pasted(monster(head="Aura murk (10 ft.)", abilities=words.format(who))))
        for who in ("Those near it", "Good creatures")
    )
    effect = [{"name": "murk", "breathes": "water", "no_air": True}]
    has(everyone, aura=10, water_only=True, effect=effect, rounds="1200")
    has(some, aura=None, action="free", effect=effect)


def test_a_hit_s_save_is_rolled_even_if_what_follows_is_the_gm_s():
    words = "One that is struck must succeed at a DC 16 Fortitude save or sprout coral."
    found = pasted(monster(offense="Melee slam +9 (1d6 plus crust)", abilities=f"Crust (Su) {words}"))
    has(only(found), save="fort", dc=16, effect=["crust"], text=words, bears_on=["attack"])
    has(found.fields["attacks"][0], on_hit=["crust"])


def test_a_save_that_only_some_hits_call_for_stays_a_rider():
    words = "On a critical hit, the foe must succeed at a DC 16 Fortitude save or be stunned for 1 round."
    found = pasted(monster(offense="Melee slam +9 (1d6 plus jolt)", abilities=f"Jolt (Su) {words}"))
    has(only(found), dc=16, effect=None, passive=True, bears_on=["attack"])
    has(found.fields["attacks"][0], on_hit=None, rider="jolt")


@pytest.mark.parametrize(
    ("words", "bears_on", "bonus"),
    [
        ("While in kelp, it gains a +2 bonus on attack rolls.", ["attack"], 2),
        ("It has a +4 dodge bonus to AC against harpoons.", ["defence"], 4),
        ("Any creature that strikes it with a fist takes 1d4 damage.", ["defence"], None),
        ("Foes near it take a –2 penalty on saves against fear.", None, None),
        ("It has a +2 bonus on saves.", None, None),  # its figures have that
        ("It hums to itself at dusk.", None, None),
    ],
)
def test_a_trait_bears_on_the_rolls_that_it_could_change(words, bears_on, bonus):
    has(only(pasted(monster(abilities=f"Quirk (Ex) {words}"))), passive=True, bears_on=bears_on, bonus=bonus)


def test_a_trait_with_two_numbers_is_listed_for_each():
    got = powers(pasted(monster(offense="Special Attacks blood frenzy, rake (2 claws +9, 1d4+5)")))
    assert {name: (each["bears_on"], each.get("bonus")) for name, each in got.items()} == {
        "blood frenzy": (["attack"], 1), "blood frenzy (AC)": (["defence"], -2), "rake": (["attack"], None),
    }  # fmt: skip


def test_a_stomach_s_figures_are_not_the_creature_s():
    found = pasted(monster(offense="Special Attacks swallow whole (1d6 acid damage, AC 14, hp 3)"))
    assert (found.fields["ac"], found.fields["hp"]) == (19, 68)
    has(only(found), damage=None, passive=None)
    assert "AC 14, hp 3" in only(found)["text"]


def test_prose_after_the_last_ability_is_no_part_of_it():
    lore = "Reef horrors grow to 12 feet, and sailors must not whistle near one."
    assert only(pasted(monster(abilities=f"Quirk (Ex) It hums.\n{lore}")))["text"] == "It hums."


EVERYTHING = monster(
    head="Aura stench (DC 16, 8 rounds)",
    defense="; +2 vs. fear\nImmune cold, paralysis, poison; Resist acid 10, fire 10; SR 17",
    offense=f"{STING}\nSpecial Attacks breath weapon (30-ft. cone, 6d8 cold, DC 19), ink cloud, pounce\n"
    "Spell-Like Abilities (CL 9th; concentration +12)\n"
    "At will—detect magic, fog cloud, invisibility purge,"
    " magic missile, speak with animals\n"
    "2/day—control water, hold monster (DC 18), greater invisibility, web",
    abilities=POISON.format("1d3 Str") + "\nQuirk (Ex) While in kelp, it gains a +2 bonus on attack rolls.",
)


def test_lines_may_break_anywhere_and_lists_lose_their_commas():
    whole = pasted(EVERYTHING).fields
    for width in range(36, 90):
        lines = [part for line in EVERYTHING.splitlines() for part in textwrap.wrap(line, width)]
        end = lines.index("Statistics")
        start = next(at for at, line in enumerate(lines) if line.startswith("Special Attacks"))
        lines[start:end] = [line.rstrip(",") for line in lines[start:end]]
        assert pasted("\n".join(lines)).fields | {"text": ""} == whole | {"text": ""}, width


def test_a_block_on_one_line_has_the_same_powers():
    assert powers(pasted(" ".join(EVERYTHING.split()))) == powers(pasted(EVERYTHING))


@pytest.mark.parametrize("number", ["0", "99", "999", "99999999", "999d999"])
def test_no_figure_in_a_power_makes_the_creature_be_refused(number):
    for old in ("16", "19", "8 rounds", "6d8", "1d3", "9th", "2/", "5 rounds", "30"):
        start = EVERYTHING.index("Aura")
        new = number + old.lstrip("0123456789d")
        text = EVERYTHING[:start] + EVERYTHING[start:].replace(f"DC {old}", f"DC {new}").replace(
            old if not old.isdigit() else "\0", new
        )
        assert read_paste(text).problems == [], old


SHOCK = (
    "Shock (Su) As a standard action, it fills a 20-foot burst with sparks for 4d6 electricity damage"
    " (DC 17 Reflex half). Anyone hurt must also make a DC 16 Fortitude save or be staggered for 1d4 rounds."
)


def test_a_later_save_is_a_free_action_of_its_own():
    first, later = pasted(monster(abilities=SHOCK)).fields["abilities"]
    has(first, save="ref", dc=17, damage="4d6", effect=None)
    assert "DC 16 Fortitude" in first["text"]
    has(later, name="shock (then Fort)", action="free", save="fort", dc=16, damage=None)
    has(later, effect=["staggered"], rounds="1d4", tags=["follow-up"], feet=20)


def test_a_later_save_is_played_but_never_suggested():
    eel = fish(side="foe", abilities=pasted(monster(abilities=SHOCK)).fields["abilities"])
    table = pathfinder(Eel=eel, Ada=fish(side="party", x=5, hp=99, fort=0, ref=0))
    assert [each.offer.title for each in options(table.state) if "Shock" in each.offer.title] == [
        "Shock on Ada"
    ]
    table.do("use", 2, 3, **{"with": "shock (then Fort)", "targets": ["Ada"]})
    assert [each.name for each in table["Ada"].effects] == ["staggered"]


def test_a_later_save_with_no_plain_result_stays_in_the_text():
    found = pasted(monster(abilities=SHOCK.replace("be staggered for 1d4 rounds", "forget its name")))
    assert "forget its name" in only(found)["text"]
