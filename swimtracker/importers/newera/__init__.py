"""NewEra characters, which come as rows of a sheet."""

from typing import Any

from swimtracker.importers.entries import Entries
from swimtracker.importers.games import COMMON_HEADINGS, GameImporter
from swimtracker.importers.speeds import work_out_speeds

_MODIFIERS = ("athletics", "agility", "endurance")
_HEADINGS = {
    "swim": COMMON_HEADINGS["swim"] + " swimmingspecialty",
    "life": "maxlife lifemax life lifepoints maxlp lp",
    "frames": "frames actionframes",
    "athletics": "athletics athleticsmod",
    "agility": "agility agilitymod",
    "endurance": "endurance endurancemod",
    "hold_breath": "holdbreath holdingbreath holdbreathmod",
}


def work_out(entries: Entries) -> None:
    entries.take_side()
    entries.take_hit_points()
    entries.take("life", "life points", 0)
    entries.take("init", "initiative modifier", 0)
    for modifier in _MODIFIERS:
        entries.take(modifier, f"{modifier.title()} modifier", 0)
    # A specialty that isn't written down is one the character doesn't have.
    entries.take_if_given("ac", "frames", "hold_breath")
    if (swimming := entries.number("swim")) is not None:
        entries.fields["swimming"] = swimming
    work_out_speeds(entries, usual=6)
    if breathes := entries.stated_breathing():
        entries.fields["breathes"] = breathes


def _complete(fields: dict[str, Any]) -> dict[str, str]:
    """With no life points, a hero would die at 0 hit points."""
    is_missing = "life" not in fields and fields.get("side", "party") == "party"
    return {"life": "No life points were given, so 0 is assumed."} if is_missing else {}


IMPORTER = GameImporter(
    rules="newera",
    work_out=work_out,
    complete=_complete,
    headings=COMMON_HEADINGS | _HEADINGS,
    sure_entries=frozenset({"life", "frames", "agility"}),
    likely_entries=frozenset({"athletics", "hold_breath"}),
    main_fields=(
        "name", "side", "hp", "life", "init", "speed", "athletics", "swimming", "endurance", "hold_breath",
        "swim_speed", "breathes",
    ),
)  # fmt: skip
