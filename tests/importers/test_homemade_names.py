"""Which words on a player's sheet are taken as the name, and when that is marked."""

import pytest

from swimtracker.importers import read_paths
from tests.importers.samples import all_in, pasted

FIGURES = "Male human fighter 4\nHP 31, AC 17, Swim +8"


def name_and_mark(found):
    return found.name, "name" in found.assumed


@pytest.mark.parametrize(
    "top",
    [
        "---\ntitle: Oswin Pike\n---",
        "# Oswin Pike\n*Never lost an oar*",
        "Oswin Pike\n![a portrait](oswin.png)",
        "~~~ Oswin Pike ~~~",
        "OSWIN PIKE, human fighter",
        "========== Name: Oswin Pike Race: Human",
        "| Name | Oswin Pike | Player | Sam |",
        "Harbor Guard\n\nFull Name\n\nOswin Pike",
        "# Oswin Pike\n| Name | Damage |\n|-|-|\n| Oar | 1d6 |",
    ],
)
def test_a_plain_name_isn_t_marked(top):
    assert name_and_mark(pasted(f"{top}\n{FIGURES}")) == ("Oswin Pike", False)


@pytest.mark.parametrize(
    "top",
    [
        "Oswin Pike [Sam]",
        "Oswin Pike, Warden of the Weir",
        "Oswin Pike\nHarbor Tales",
        "lost at sea\nOswin Pike",
    ],
)
def test_a_name_among_other_words_is_marked(top):
    assert name_and_mark(pasted(f"{top}\n{FIGURES}")) == ("Oswin Pike", True)


@pytest.mark.parametrize(
    "top",
    ["Needs a new sword", "# Human Fighter 4", "# Sam - Oswin Pike", "# Oswin Pike\n## Kin\nName: Una Pike"],
)
def test_a_name_on_weak_evidence_is_marked(top):
    assert "name" in pasted(f"{top}\n{FIGURES}").assumed


def test_a_title_below_the_figures_is_marked():
    assert name_and_mark(pasted(f"Half Orc\n{FIGURES}\nAbout Oswin Pike")) == ("Oswin Pike", True)


def test_a_sheet_with_no_name_takes_its_file_s(tmp_path):
    (tmp_path / "oswin_pike.md").write_text(FIGURES, encoding="utf-8")
    [found] = all_in(read_paths([tmp_path]))
    assert name_and_mark(found) == ("Oswin Pike", True)


@pytest.mark.parametrize(
    "cell", ["<b>Una</b>", "[b]Una[/b]", "'''Una'''", "[[Crew/Una#Stats]]", "![](u.png) Una"]
)
def test_a_name_in_a_table_loses_its_markup(cell):
    assert pasted(f"| Name | HP | AC |\n|-|-|-|\n| {cell} | 12 | 15 |").name == "Una"
