import datetime
import io
import zipfile

import openpyxl
import pytest

from swimtracker.importers import is_quick, limits, read_paste
from tests.importers.samples import (
    PARTY,
    all_in,
    as_csv,
    dropped,
    figures,
    pasted,
    refusal,
    without_text,
    zipped,
)


def workbook(*sheets):
    book = openpyxl.Workbook()
    for rows in sheets:
        page = book.create_sheet()
        for row in rows:
            page.append(row)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def test_a_party_sheet():
    zoe, bjorn = all_in(read_paste(as_csv(PARTY)))
    assert figures(zoe) == {
        "name": "Zoë", "rules": "pf1", "hp": 21, "init": 2, "ac": 17, "cmd": 15, "size": "small", "str": 14,
        "con": 13, "speed": 20, "swim_speed": 0, "swim": -1, "breathes": "air", "breath": 26, "assumed": [],
    }  # fmt: skip
    assert (bjorn.name, bjorn.fields["side"]) == ("Bjørn the Wet", "party")


SAVED = {
    "semicolons in Windows-1252": as_csv(PARTY, ";", "\r\n").encode("cp1252"),
    "Excel's Unicode text": as_csv(PARTY, "\t", "\r\n").encode("utf-16"),
    "old Mac lines": as_csv(PARTY, ", ", "\r"),
    "title, blanks and a total": as_csv(
        [["Our crew, spring"], [], PARTY[0], ["", ""], *PARTY[1:], ["", "Total", "51"]]
    ),
    "a total in the margin": as_csv([*PARTY, ["Total", "", "51"]]),
    "more empty rows than the limit": as_csv(PARTY) + ",\n" * 100_001,
    "a remark below": as_csv([*PARTY, [], ["Levelled up after the ferry."]]),
    "capital headings": as_csv([[cell.upper() for cell in PARTY[0]], *PARTY[1:]]),
    "quoted": as_csv([[f'"{cell}"' for cell in row] for row in PARTY]),
    "characters across": as_csv(list(zip(*PARTY, strict=True))),
    "markdown table": as_csv([["", *row, ""] for row in [PARTY[0], ["---"] * 11, *PARTY[1:]]], " | "),
    "web table": "<table>" + "".join(f"<tr><td>{'<td>'.join(row)}" for row in PARTY) + "</table>",
    "workbook": workbook(
        [["Loot"], ["rope", 2]],
        [["Our crew"], [], *[[None, *[float(c) if c[-1].isdigit() else c for c in row]] for row in PARTY]],
    ),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_party_is_the_same_however_it_was_saved(tmp_path, how):
    expected = [without_text(found)[0] for found in all_in(read_paste(as_csv(PARTY)))]
    assert [without_text(found)[0] for found in all_in(dropped(tmp_path, "party", SAVED[how]))] == expected


@pytest.mark.parametrize(
    ("heading", "cell", "field", "value"),
    [
        ("Hit Points", "12/31", "hp", 31),
        ("HP", "31.0", "hp", 31),
        ("Initiative", "−2", "init", -2),
        ("Strength", "16 (+3)", "str", 16),
        ("Con", "—", "con", 0),
        ("Swim (speed)", "30", "swim_speed", 30),
        ("Swim", "30 ft.", "swim_speed", 30),
        ("ACP", "4", "swim", -4),
        ("Armour", "Full plate", "swim", -6),
        ("Size", "S", "size", "small"),
        ("Breathes", "Air and water", "breathes", "both"),
    ],
)
def test_cells_as_people_type_them(heading, cell, field, value):
    assert figures(pasted(f"Name\tAC\t{heading}\nZoë\t15\t{cell}"))[field] == value


def test_swim_is_built_from_its_parts():
    found = pasted("Name,Str,Swim ranks,Class skill,Armor penalty,Athletic\nZoë,14,2,yes,-1,x")
    assert (figures(found)["swim"], "swim" in found.assumed) == (2 + 2 + 3 - 1 + 2, False)


def test_whatever_the_sheet_leaves_out_is_marked():
    found = pasted("Name,HP,Init,Con\nZoë,21,,+2")
    assert set(found.assumed) == {"ac", "size", "str", "con", "init", "cmd", "speed", "swim", "rules"}
    assert found.fields["con"] == 14


@pytest.mark.parametrize(
    ("header", "hint", "rules"),
    [
        ("Name,HP,Swim", None, "pf1"),
        ("Name,HP,Swim", "newera", "newera"),
        ("Name,HP,CMD", "newera", "pf1"),
        ("Name,HP,Athletics", "pf1", "newera"),
        ("Name,Strength,Life points", "pf1", "newera"),
    ],
)
def test_the_columns_tell_the_game_before_the_open_encounter_does(header, hint, rules):
    assert pasted(f"{header}\nWick,12,3", rules=hint).rules == rules


def test_a_newera_sheet():
    found = pasted(
        "Name;HP;LP;Init;Speed;Athletics;Agility;Endurance;Swimming;Hold Breath\nWick;20;16;4;7;1;4;2;3;1"
    )
    assert (figures(found)["swim"], found.fields["hold_breath"], found.assumed) == (4, 1, {})


def test_in_a_bestiary_swim_beside_fly_and_burrow_is_only_a_flag():
    found = pasted(
        "Name,CR,Type,subtype1,subtype2,HP,Str,Skills,Speed,Swim_Speed,Fly,Burrow,Swim\n"
        'Newt,1,animal,swarm,aquatic,9,10,"Climb +1, Swim +12","5 ft., swim 20 ft.",,0,0,1'
    )
    assert [found.fields[key] for key in ("side", "swim", "swim_speed", "breathes")] == [
        "foe",
        12,
        20,
        "water",
    ]


@pytest.mark.parametrize(
    ("row", "problem"),
    [
        ("Pim,lots", "row 3: Pim: hp is “lots”"),
        ("Pim,2d8", "row 3: Pim: hp is “2d8”"),
        ("Pim,7.5", "row 3: Pim: hp is “7.5”"),
        ("Pim,7-", "row 3: Pim: hp is “7-”"),
        ("Pim", "row 3: “Pim” has no figures"),
        ("Pim,7,5", "row 3 has more cells"),
    ],
)
def test_a_bad_row_is_named_and_the_others_load(row, problem):
    result = read_paste(f"Name,HP\nZoë,21\n{row}\n")
    assert [found.name for found in result.creatures] == ["Zoë"]
    assert problem in result.problems[0]


def test_a_cell_that_excel_made_a_date_is_not_a_number(tmp_path):
    data = workbook([["Name", "HP"], ["Zoë", datetime.date(2001, 12, 31)]])
    assert "isn't a whole number" in refusal(dropped(tmp_path, "party.xlsx", data))


def test_an_open_quotation_mark_doesn_t_swallow_rows():
    assert "quotation mark" in refusal(read_paste('Name,HP,Notes\nZoë,21,"wet\nPim,7,dry'))


@pytest.mark.parametrize("name", ["**Zoë**", "[[Crew/Zoe|Zoë]]", "[Zoë](crew/zoe.md)", "_Zoë_"])
@pytest.mark.parametrize("fence", ["{}", "Our crew:\n```\n{}\n```\n"])
def test_a_markdown_table_s_marks_are_not_its_text(name, fence):
    found = pasted(fence.format(f"| **Name** | HP | Swim |\n|---|---|---|\n| {name} | `21` | **-1** |"))
    assert (found.name, found.fields["hp"], found.fields["swim"]) == ("Zoë", 21, -1)


@pytest.mark.parametrize(
    ("heading", "cell", "value", "marked"),
    [
        ("AC", "10+3+4=17", 17, False),
        ("Con", "13/17", 17, False),
        ("Swim", "3 ranks", 3, True),
        ("Swim", "3/+7", 3, True),
    ],
)
def test_a_cell_with_more_than_its_figure(heading, cell, value, marked):
    found = pasted(f"Name\tHP\t{heading}\nZoë\t21\t{cell}")
    assert (found.fields[heading.lower()], heading.lower() in found.assumed) == (value, marked)


@pytest.mark.parametrize("save", [as_csv, workbook])
def test_every_character_of_a_wide_sheet_is_read(tmp_path, save):
    rows = [["Name", *(f"Oarsman {n}" for n in range(600))], ["HP", *["9"] * 600]]
    assert len(all_in(dropped(tmp_path, "galley", save(rows)))) == 600


def test_a_formula_with_no_stored_value_is_named_as_the_cause(tmp_path):
    data = workbook([["Name", "HP", "Swim", "Loot"], ["Zoë", 21, "=2+3", 1], ["Pim", 9, 1, "=D2"]])
    result = dropped(tmp_path, "party.xlsx", data)
    assert [found.name for found in result.creatures] == ["Pim"]
    assert "row 2: Zoë: swim is a formula with no stored value" in result.problems[0]


def test_one_character_laid_out_over_a_workbook(tmp_path):
    front = [["Zoë Marr"], ["HP", 21, None, "AC", 17], ["Con", 13, None, "Init", 2]]
    data = workbook(front, [["Skill", "Ranks", "Total"], ["Swim", 2, 6]])
    (found,) = all_in(dropped(tmp_path, "zoe.xlsx", data))
    assert [found.fields[key] for key in ("name", "hp", "ac", "con", "swim")] == ["Zoë Marr", 21, 17, 13, 6]


def with_rows(data, rows):
    """A workbook with more rows, as XML, in its one filled sheet."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    page = "xl/worksheets/sheet2.xml"
    return zipped(members | {page: members[page].replace(b"</sheetData>", rows + b"</sheetData>")})


def test_blank_cells_far_to_the_right_do_no_harm(tmp_path):
    rows = b"".join(b'<row r="%d"><c r="XFD%d"/></row>' % (n, n) for n in range(9, 200))
    assert len(all_in(dropped(tmp_path, "party.xlsx", with_rows(workbook(PARTY), rows)))) == 2


def test_a_small_workbook_of_very_many_blank_cells_is_refused_and_not_read_in_the_window(tmp_path):
    data = with_rows(workbook(PARTY), (b"<row>" + b"<c/>" * 10_000 + b"</row>") * 101)
    assert len(data) < limits.QUICK_BYTES
    assert "the limit of 1,000,000 cells" in refusal(dropped(tmp_path, "blank.xlsx", data))
    assert not is_quick([tmp_path / "blank.xlsx"])


@pytest.mark.parametrize(
    ("name", "encoding", "marked"),
    [
        ("Łukasz", "cp1250", True),
        ("Łukasz", "utf-8", False),
        ("D’Arcy", "cp1252", False),
        ("Ada", "cp1252", False),
    ],
)
def test_a_name_whose_letters_were_guessed_is_marked(tmp_path, name, encoding, marked):
    (found,) = all_in(dropped(tmp_path, "party.csv", f"Name,HP,Notes\n{name},21,café".encode(encoding)))
    assert ("UTF-8" in found.assumed.get("name", "")) == marked
