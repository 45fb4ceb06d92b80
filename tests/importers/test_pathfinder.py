import pytest

from tests.importers.samples import block, figures, pasted


@pytest.mark.parametrize(
    ("line", "land", "swim", "assumed"),
    [
        ("swim 60 ft., jet 240 ft.", 0, 60, []),
        ("fly 40 ft. (good)\nSpell-Like Abilities (CL 2nd)\n1st—fog", 0, 0, ["abilities"]),
        ("f ly 60 ft. (average; see glide), 20ft., sw. 30 ft.", 20, 30, []),
        ("0 ft., Swimming (60 feet)", 0, 60, []),
        ("30 ft., 40 ft. swim", 30, 40, []),
        ("30 ft., swim speed 20 ft.", 30, 20, []),
        ("—", 0, 0, []),
        ("50 ft., swim 40 ft. (35 ft., swim 30 ft. in armor)", 35, 30, ["speed", "swim_speed"]),
        ("20 ft. (30 ft. without armor)", 20, 0, ["speed"]),
    ],
)
def test_speeds(line, land, swim, assumed):
    got = figures(pasted(block(speed=line)))
    assert (got["speed"], got["swim_speed"], got["assumed"]) == (land, swim, assumed)


@pytest.mark.parametrize(
    ("kind", "tail", "breathes", "assumed"),
    [
        ("N Medium animal", "", "air", False),
        ("N Medium animal (aquatic)", "Organization an amphibious raid", "water", False),
        ("N Medium fey (aquatic)", "SQ amphibious", "both", False),
        ("N Medium fey (aquatic)", "Special Abilities\nAmphibious (Ex) Either will do.", "both", False),
        ("NE Medium undead (aquatic)", "SQ amphibious", "none", False),
        ("N Medium construct", "", "none", False),
        ("N Medium outsider (elemental,\nwater)", "", "none", False),
        ("N Medium outsider (augmented construct)", "", "air", False),
        ("N Medium ooze", "SQ no breath", "none", False),
        ("N Medium dragon (water)", "SQ water breathing", "both", False),
        ("N Medium fey", "Constant—tongues, water\nbreathing", "both", False),
        ("N Medium fey", "Constant—tongues\n1/day—water breathing", "air", False),
        ("N Medium outsider (water)", "", "both", True),
        ("N Medium vermin (aquatic)", "SQ water dependency", "both", True),
    ],
)
def test_what_it_breathes(kind, tail, breathes, assumed):
    found = pasted(block(kind, tail=tail))
    assert (found.fields["breathes"], "breathes" in found.assumed) == (breathes, assumed)


@pytest.mark.parametrize(
    ("words", "rounds"),
    [
        ("It can hold its breath for rounds equal to 4 times its Constitution score.", 48),
        ("They can hold their\nbreath a number of rounds equal to four × their Con.", 48),
        ("She can hold her breath for minutes equal to twice her Constitution.", 240),
        ("It can hold its breath for as many minutes as are equal to its Constitution score.", 120),
        ("It can hold its breath for 2 minutes per point of Constitution.", 240),
        ("It can hold its breath under water for up to 5 minutes.", 50),
        ("Its prey must hold its breath for 3 rounds.", 720),
    ],
)
def test_hold_breath_goes_by_the_block_s_own_words(words, rounds):
    got = figures(pasted(block(tail=f"SQ hold breath\nSpecial Abilities\nHold Breath (Ex) {words}")))
    assert (got["breath"], got["assumed"]) == (rounds, [])


def test_hold_breath_is_marked_when_the_block_stops_before_its_abilities():
    got = figures(pasted(block(tail="SQ hold breath")))
    assert (got["breath"], got["assumed"]) == (720, ["breath"])


@pytest.mark.parametrize("dash", ["—", "-", ""])
def test_a_missing_score_is_zero(dash):
    got = figures(pasted(block("CE Medium undead", scores=f"Str {dash}, Dex 14, Con {dash}")))
    assert (got["str"], got["con"], got["breath"], got["assumed"]) == (0, 0, None, [])


@pytest.mark.parametrize(
    ("options", "swim", "assumed"),
    [
        ({}, 2, []),
        ({"speed": "swim 30 ft."}, 10, []),
        ({"tail": "Skills Swim –3 (+5 in the sea)"}, -3, []),
        ({"tail": "Feats Athletic"}, 4, []),
        ({"tail": "Skills Climb +2; Racial Modifiers +4 Swim"}, 6, []),
        ({"tail": "Skills Climb +2; Racial Modifiers +4 Swim in mud"}, 2, []),
        ({"speed": "swim 30 ft.", "tail": "Skills Climb +2; Racial Modifiers +8 Swim"}, 10, []),
        ({"tail": "Skills Climb +3; Racial Modifiers uses Dex for Climb and Swim"}, 3, []),
        ({"ac": "19 (+6 armor)", "tail": "Gear breastplate, leather pouch"}, -2, []),
        ({"ac": "19 (+6 armor)", "tail": "Gear +1 mithral breastplate"}, 1, []),
        ({"ac": "19 (+6 armor)", "tail": "SQ armor training 2\nGear mwk chain mail"}, 0, []),
        (
            {
                "ac": "19 (+3 armor, +2 shield)",
                "tail": "Treasure NPC Gear (studded leather, heavy steel shield)",
            },
            -1,
            [],
        ),
        ({"ac": "13 (+3 Dex)", "tail": "Gear full plate"}, 2, []),
        ({"ac": "15 (+2 armor)", "tail": "Gear bracers of armor +2"}, 2, []),
        ({"ac": "17 (+4 armor)"}, 2, ["swim"]),
    ],
)
def test_swim_is_listed_or_worked_out(options, swim, assumed):
    got = figures(pasted(block(**options)))
    assert (got["swim"], got["assumed"]) == (swim, assumed)


def test_heavy_armor_weighs_its_wearer_down():
    assert pasted(block(ac="22 (+9 armor)", tail="Gear full plate")).fields["weighted"] is True
    assert "weighted" not in pasted(block(ac="17 (+4 armor)", tail="Gear chain shirt")).fields


def test_a_swarm_s_cmd_is_worked_out_and_marked():
    got = figures(pasted(block("N Tiny vermin (swarm)").replace("CMD 16", "CMD —")))
    assert (got["cmd"], got["assumed"]) == (10 + 1 + 2 + 3 - 2, ["cmd"])
