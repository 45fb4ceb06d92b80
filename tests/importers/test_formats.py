import re

import pytest

from swimtracker.importers import read_paste
from tests.importers import samples
from tests.importers.samples import (
    LURKER,
    LURKER_FIGURES,
    all_in,
    dropped,
    figures,
    hero_export,
    hero_xml,
    pasted,
    refusal,
)

LABELS = r"(?m)^(Init|AC|hp|Speed|Str|Skills|SQ) "
PAGE = (
    "<!DOCTYPE html><html><head><meta charset='utf-8'><title>Init +9</title><script>hp = 1</script></head>"
    "<body><ul><li>Home</li></ul><p>"
    + re.sub(LABELS, r"<b>\1</b> ", LURKER)
    .replace("\n", "<br>")
    .replace("–", "&ndash;")
    .replace("Swim +19", "<a href='#'>\nSwim\n</a>\n+19")
    .replace("EnduranceB", "Endurance<sup>UC</sup>")
    + "</p></body></html>"
)
NOTE = "---\nHP:\n  hp: 99\n---\n# " + (
    re.sub(LABELS, r"**\1 **", LURKER)
    .replace(" CR 3", "")
    .replace("DEFENSE", "\n##### Defense\n")
    .replace("amphibious", "_[[rules/Amphibious|amphibious]]_")
    .replace("aquatic", " [aquatic](types#_aquatic-(subtype))")
)
LURKER_FILES = {
    "text": LURKER,
    "web page": PAGE,
    "note": NOTE,
    "callout": re.sub(r"(?m)^", "> ", "[!info] " + LURKER),
    "fantasy statblock": samples.FENCED_NOTE,
    "front matter": samples.FENCED_NOTE.replace("```statblock", "---\nstatblock: true").replace("```", "---"),
    "combat manager": f'<?xml version="1.0" encoding="utf-8"?>'
    f"<ArrayOfMonster>{samples.MONSTER_XML}</ArrayOfMonster>",
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("kind", LURKER_FILES)
def test_every_format_gives_the_same_creature_whatever_the_file_is_called(tmp_path, kind, encoding):
    data = LURKER_FILES[kind].replace("\n", "\r\n").encode(encoding)
    (found,) = all_in(dropped(tmp_path, "lurker.dat", data))
    assert (found.source, figures(found)) == ("lurker.dat", LURKER_FIGURES)


@pytest.mark.parametrize("text", ["", "https://example.org/lurker", LURKER[:90]])
def test_a_drag_s_html_serves_when_its_text_doesn_t(text):
    assert figures(pasted(text, html=PAGE)) == LURKER_FIGURES


def test_combat_manager_s_short_form_has_no_skills_so_swim_is_marked():
    got = figures(pasted(samples.MONSTER_XML.replace("<Skills>Swim +19</Skills>", "")))
    assert (got["swim"], got["assumed"]) == (13, ["swim"])


def test_a_combat_manager_party_keeps_its_names_and_side():
    found = pasted(
        "<ArrayOfCharacter><Character><Name>Mudge</Name><IsMonster>false</IsMonster>"
        f"{samples.MONSTER_XML}</Character></ArrayOfCharacter>"
    )
    assert (found.name, found.fields["side"]) == ("Mudge", "party")


def test_a_familiar_follows_its_owner_and_keeps_its_own_numbers(tmp_path):
    familiar = f"<minions>{hero_xml('Newt', 4)}</minions>"
    export = hero_export(hero_xml("Zoë", 21, inside=familiar), hero_xml("Wight", 26, "npc", con="-"))
    found = all_in(dropped(tmp_path, "heroes.xml", export.encode("latin-1")))
    assert [[each.fields[key] for key in ("name", "hp", "side", "con")] for each in found] == [
        ["Zoë", 21, "party", 14],
        ["Newt", 4, "party", 14],
        ["Wight", 26, "foe", 0],
    ]


def test_a_portfolio_takes_its_swim_speed_from_the_text_block(tmp_path):
    (found,) = all_in(dropped(tmp_path, "party.por", samples.portfolio()))
    assert figures(found) == {
        "name": "Zoë", "rules": "pf1", "hp": 21, "init": 2, "ac": 17, "cmd": 15, "size": "small", "str": 14,
        "con": 14, "speed": 20, "swim_speed": 15, "swim": -1, "breathes": "air", "breath": 28, "assumed": [],
    }  # fmt: skip
    assert found.fields["feats"] == ["Endurance"]


def test_an_old_portfolio_is_read_from_its_text_blocks():
    minion = f'<minion heroname="Mudge"><statblock>{LURKER.upper()}</statblock></minion>'
    unfinished = samples.RAIDER.replace("hp 39 (3d12+15)", "hp 0 ()")
    hero, pet, guard = all_in(
        read_paste(
            f'<document><portfolio><hero heroname="Ysolde d\'Or"><statblock>{samples.RAIDER}</statblock>'
            f"<container><pick>{minion}</pick></container></hero>"
            f'<hero heroname="Guard" isally="no"><statblock>{unfinished}</statblock></hero>'
            "</portfolio></document>"
        )
    )
    assert (hero.name, hero.fields["side"], guard.fields["side"]) == ("Ysolde d'Or", "party", "foe")
    assert figures(pet) == LURKER_FIGURES | {"name": "Mudge"}
    assert list(guard.assumed) == ["hp"]


@pytest.mark.parametrize(
    "script",
    [
        'rules = "newera"\n[[creatures]]\nName = "Wick"\nathletics = 2\nswimming = 1\nhidden = true',
        '{"rules": "newera", "creatures": [{"name": "Wick", "athletics": 2, "swimming": 1, "hidden": true}]}',
    ],
)
def test_our_own_scripts(script):
    found = pasted(script)
    assert (found.name, found.rules, figures(found)["swim"], found.fields["hidden"]) == (
        "Wick",
        "newera",
        3,
        True,
    )


def test_a_mistake_in_a_script_is_placed():
    assert 'creature 1: unknown key "hpp"' in refusal(read_paste('[[creatures]]\nname = "Wick"\nhpp = 3'))


REFUSED = {
    "D&D 3.5": ["Bog Newt\nSmall Animal\nHit Dice: 1d8 (4 hp)\nInitiative: +1\nBase Attack/Grapple: +0/-5"],
    "Starfinder": ["Void Newt CR 1\nXP 400\nN Small animal\nInit +2\nDEFENSE HP 20\nEAC 11; KAC 13"],
    "Foundry": ['{"name": "Newt", "system": {}, "prototypeToken": {}}'],
    "PCGen": ["PCGVERSION:2.0\nCHARACTERNAME:Newt"],
    "picture": [b"\x89PNG\r\n\x1a\n\0\0", b"\xff\xd8\xff\xe0\0", '<?xml version="1.0"?><svg/>'],
    "PDF": [b"%PDF-1.7\n"],
    "empty": [b"", " \r\n", "\ufeff"],
    "link": ["https://example.org/newt\nNewt", "[InternetShortcut]\nURL=https://example.org"],
    "Expected a Pathfinder stat block": ["Buy rope.", "<html><body>Not found</body></html>"],
    "Word": [samples.zipped({"word/document.xml": ""})],
    "Some Game": [samples.portfolio(game="5e")],
    "damaged": [samples.portfolio()[:200], "<document><public>"],
    "isn't text": [bytes(range(256))],
    "no hit points": ["```statblock\nmonster: Newt\n```"],
}


@pytest.mark.parametrize(("reason", "data"), [(key, data) for key, each in REFUSED.items() for data in each])
def test_what_can_t_be_used_is_refused_by_name(tmp_path, reason, data):
    problem = refusal(dropped(tmp_path, "newt", data))
    assert problem.startswith("newt: ")
    assert reason in problem


def test_another_game_s_block_among_ours_is_listed():
    result = read_paste(LURKER + REFUSED["Starfinder"][0])
    assert [figures(found) | {"assumed": []} for found in result.creatures] == [LURKER_FIGURES]
    assert "also holds a Starfinder" in result.problems[0]
