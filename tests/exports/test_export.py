import csv
import io
import re
import subprocess
import sys
from typing import get_args

import pytest
from lxml import html
from markdown_it import MarkdownIt

from swimtracker.core.model.events import AnyEvent
from swimtracker.errors import UserError
from swimtracker.exports.render import FORMATS, render
from tests.exports.fights import BRANNOC, CROCODILE, KRAKEN, ORU, SHARK, data, do, end, fight, text

HOSTILE = [
    "<script>alert(1)</script>", "a | b", "*bold* _x_ `y` ~~z~~", "=SUM(A1)", "+1", "- item", "@home",
    "1. one", "# top #", "\"Q\" 'q', r", "Zoë", "河童", "[x](javascript:y) ![i](j)", "&amp; &lt;",
    "back\\slash\\", "{{ 7*7 }}", "http://a.example www.b.example", '"><img src=x onerror=y>',
    "> quote", "---",
]  # fmt: skip
OUR_TAGS = {"div", "h1", "h2", "p", "ul", "li", "table", "thead", "tbody", "tr", "th", "td", "em", "strong"}


def rescue():
    return fight(
        [BRANNOC | {"depth": 5, "air": 2, "swim": 9, "initiative": 30}, ORU, SHARK],
        end(6),
        end(rolls=[2]),
        do("effect", "Oru", name="shaken"),
        do("swim", to="down", feet=5, rolls=[5]),
        do("grab", target="Brannoc"),
        do("swim", to="air", force=True),
    )


def named(name):
    """A fight with this text wherever a user can type."""
    return fight(
        [ORU | {"name": name, "depth": 5}, SHARK],
        do("effect", name, name=name),
        do("act", text=name),
        do("note", text=name),
        end(8),
        title=name,
        water=[{"name": name}],
    )


def rows(history, **keys):
    return list(csv.DictReader(io.StringIO(text(history, "csv", **keys), newline="")))


def shown(markdown):
    return html.fromstring(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(markdown))


def test_json_has_the_public_keys():
    found = data(fight([BRANNOC | {"depth": 10}], do("swim", to="air", rolls=[4]), end()))
    assert (found["round"], found["turn"]) == (2, "Brannoc")
    creature = {
        "name": "Brannoc",
        "place": "under",
        "x": 0,
        "depth": 15,
        "hp": 31,
        "temp_hp": 0,
        "nonlethal": 0,
    }
    creature |= {"air": 27, "breath_dc": 10, "status": "ok", "effects": []}
    assert found["creatures"][0].items() >= creature.items()
    check = {"round": 1, "who": "Brannoc", "check": "swim", "dc": 10, "modifier": -1, "die": 4}
    assert found["checks"][0].items() >= (check | {"outcome": "bad failure"}).items()


def test_undone_steps_are_not_in_the_log():
    undone = fight([ORU], do("damage", "Oru", amount=3), do("undo"), end())
    assert [render(undone, format) for format in FORMATS] == [
        render(fight([ORU], end()), each) for each in FORMATS
    ]


def test_the_recap():
    brannoc, oru = data(rescue())["recap"]
    assert brannoc == {
        "name": "Brannoc",
        "lowest_air": "0 rounds left, in round 2",
        "closest_call": "Began to drown in round 3",
        "pulled_out_by": "Oru (round 3)",
        "damage_dealt": 0,
        "damage_taken": 0,
        "hit_points": "0 of 31",
        "effects": "",
        "ends": "disabled, at the surface",
    }
    assert (oru["closest_call"], oru["effects"]) == ("Passed Swim DC 10 by 2, in round 3", "shaken")


def test_the_recap_follows_a_rename_and_keeps_one_who_left():
    history = fight(
        [ORU | {"depth": 5}, BRANNOC], end(), do("set", "Oru", name="Uro"), do("remove", "Brannoc")
    )
    uro, brannoc = data(history)["recap"]
    assert (uro["name"], uro["lowest_air"]) == ("Uro", "23 rounds left, in round 1")
    assert brannoc["ends"] == "left the scene in round 1"


def test_quiet_rounds_fold():
    log = text(fight([ORU | {"depth": 5}], do("act"), end(14), do("act")))
    assert re.findall("## (Round.*) ", log) == ["Round 1", "Rounds 2–14 (to", "Round 15"]
    assert "- Oru holds breath (air 22 → 9) and passes 13 Swim checks at +9 against DC 10" in log


def test_an_hours_swim_is_a_few_lines_and_keeps_its_fatigue_check():
    lap = [do("swim", to="ahead", action="full"), end()]
    log = text(fight([ORU | {"swim": 3}], *lap * 600, settings={"threatened": False}))
    assert "- Oru swims 8,985 ft ahead in all and passes 599 Swim checks at +3 against DC 10" in log
    assert re.search(r"Oru: Fatigue \d+ \+ 3 \(Swim\) = \d+ against DC 20", log)
    assert len(log.splitlines()) < 40


def test_a_fold_loses_no_roll_and_no_failure():
    history = fight([BRANNOC], end(9, rolls=[11, 12, 13, 14, 15, 16, 17, 9, 18]))
    assert "against DC 10 (calm water), rolling 11, 12, 13, 14, 15, 16, 17." in text(history)
    assert "Swim 9 − 1 = 8 against DC 10 (calm water). Fails by 2." in text(history)


def test_csv_has_a_row_for_each_event_and_opens_in_excel():
    history = rescue()
    assert render(history, "csv").startswith(b"\xef\xbb\xbf")
    assert len(rows(history)) == len(list(history.events()))
    [breath] = [row for row in rows(history) if row["Check"] == "breath"]
    assert [breath[key] for key in ("Who", "Die", "Modifier", "Total", "DC")] == [
        "Brannoc",
        "2",
        "2",
        "4",
        "10",
    ]


def test_every_kind_of_event_can_be_told():
    history = fight(
        [ORU | {"depth": 5, "air": 0}, SHARK, {"name": "Wight", "con": 0, "in_water": False, "init": -30}],
        do("act", "Shark", force=True),
        do("effect", "Oru", name="shaken", rounds=1),
        do("damage", "Wight", amount=1, nonlethal=True),
        do("reorder", "Wight", after="Oru"),
        end(3, rolls=[15, 2]),
        do("heal", "Oru", amount=3),
        do("place", "Oru", depth=0),
        do("attach", "Oru", to="Shark"),
        do("remove", "Shark"),
        do("set", "Oru", feats=["Endurance"]),
        do("water", roof=True),
        do("settings", sink=10),
        do("note", text="Tide turns"),
        do("water", roof=False, rises=1),
        do("add", creature={"name": "Bo", "initiative": 1, "in_water": False, "ac": 10}),
        do("rope", "Bo", target="Oru", force=True),
        do("heal", "Bo", amount=1, temp=True),
        do("unrope", "Oru"),
        do("roll", dice="2d6"),
        do("wait", force=True),
        end(3),
        do("add", creature=CROCODILE),
        do("attack", "Crocodile", target="Bo", force=True, rolls=[15, 1, 15]),
        do("grapple", "Crocodile", then="pin", force=True, rolls=[15, 1]),
        do("damage", "Crocodile", amount="1d100", rolls=[1]),
        do("heal", "Crocodile", amount=1),
        do("save", "Oru", type="will", dc=5),
        do("amend", step=25, rolls=[100]),
        do("time", rounds=1, force=True),
    )
    assert {type(event) for event in history.events()} == set(get_args(AnyEvent))
    assert len({row["Event"] for row in rows(history)}) == len(get_args(AnyEvent))
    assert all(row["What happened"] for players in (False, True) for row in rows(history, players=players))


def test_the_page_stands_alone_and_has_the_graph():
    page = html.fromstring(text(rescue(), "html"))
    assert not page.xpath("//script | //link | //*[@src or @href]")
    [strip] = page.xpath("//svg[@role='img']")
    assert strip.get("aria-label") == "Air by round: Brannoc"
    assert strip.xpath("polyline/@points") == ["0.0,37.1 400.0,40.0 600.0,40.0 600.0,0.0 "]
    assert [len(strip.find_class(mark)) for mark in ("failed", "passed", "breath")] == [1, 0, 1]


def test_a_dive_is_not_passed_off_as_a_core_rule():
    history = fight([ORU | {"in_water": False}], do("dive", feet=20, rolls=[15]))
    assert all("not in the Core Rulebook" in text(history, format) for format in ("md", "html"))


@pytest.mark.parametrize("format", ["md", "html", "csv"])
def test_newera_has_no_pathfinder_word(format):
    kess = {"name": "Kess", "initiative": 9, "depth": 5, "air": 1, "life": 20, "hp": 2}
    history = fight(
        [kess], do("set", "Kess", ac=12, breath_dc=14), end(rolls=[2, 7]), end(rolls=[3]), rules="newera"
    )
    log = text(history, format)
    assert "Kess loses 5 life points." in log
    assert not re.search(r"\b(DC|AC|nonlethal|Constitution|Pathfinder)\b", log)


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_encounter_has_a_log(format, players):
    assert ("Round" if format == "csv" else "Off the pier") in text(
        fight([], start=False), format, players=players
    )


@pytest.mark.parametrize("name", HOSTILE)
def test_typed_text_stays_text(name):
    history, plain = named(name), named("Plain")
    for read, format in ((shown, "md"), (html.fromstring, "html")):
        page, model = read(text(history, format)), read(text(plain, format))
        assert [each.tag for each in page.iter()] == [each.tag for each in model.iter()]
        assert page.text_content() == model.text_content().replace("Plain", name)
    cells = [cell for row in rows(history) for cell in row.values()]
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]
    assert rows(history)[0]["Who"] == ("'" + name if name[0] in "=+-@" else name)
    assert data(history)["creatures"][0]["name"] == data(history, players=True)["title"] == name


def test_line_breaks_and_control_characters_in_a_note():
    note = "one\n\n# two\r\n| three |\x1b[2J\x00"
    history = fight([ORU], do("note", text=note))
    assert {each.tag for each in shown(text(history)).iter()} <= OUR_TAGS | {"br"}
    assert len(shown(text(history)).xpath("//h1")) == 1
    assert not any(re.search("[\x00\x1b]", text(history, format)) for format in FORMATS)
    assert data(history)["events"][-1]["text"] == f"Note: {note}"
    assert rows(history)[-1]["What happened"].startswith("Note: one\n\n# two\r\n")


def test_the_bytes_are_the_same_in_another_process_which_loads_jinja_only_for_html():
    program = (
        "import sys; from tests.exports.test_export import *; h = rescue(); render(h, 'md');"
        "assert 'jinja2' not in sys.modules;"
        "sys.stdout.buffer.write(b''.join(render(h, f, players=p) for f in FORMATS for p in (False, True)))"
    )
    there = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True).stdout
    assert there == b"".join(render(rescue(), each, players=p) for each in FORMATS for p in (False, True))


def test_an_unknown_format_is_named():
    with pytest.raises(UserError, match='unknown format "pdf"'):
        render(rescue(), "pdf")


@pytest.mark.parametrize("players", [False, True])
@pytest.mark.parametrize("format", FORMATS)
def test_the_work_grows_no_faster_than_the_fight(format, players):
    def calls(rounds):
        round = [do("act"), do("damage", "Shark", amount=0), end(3)]
        history = fight([ORU | {"depth": 5, "breath": 900}, SHARK, KRAKEN], *round * rounds)
        render(history, format)  # loads what is loaded once
        made = []
        sys.setprofile(lambda *call: made.append(None))
        try:
            render(history, format, players=players)
        finally:
            sys.setprofile(None)
        return len(made)

    assert calls(120) < 4.1 * calls(30)
