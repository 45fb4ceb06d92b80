"""Marks figures that are more likely a slip of the pen, or of the reader, than true."""

import re

from swimtracker.d20.model import ability_modifier
from swimtracker.importers.entries import Entries

# For each field: its label, what a player's character can have, and what any published creature has.
_RANGES = {
    "hp": ("hit points", range(1, 500), range(1, 2000)),
    "ac": ("AC", range(5, 60), range(80)),
    "init": ("initiative modifier", range(-6, 26), range(-10, 40)),
    "cmd": ("CMD", range(3, 75), range(130)),
    "str": ("Strength", range(5, 46), range(80)),
    "con": ("Constitution", range(5, 41), range(70)),
    "swim": ("Swim", range(-20, 46), range(-25, 90)),
    "speed": ("speed", range(0, 125, 5), range(0, 505, 5)),
    "swim_speed": ("swim speed", range(0, 125, 5), range(0, 505, 5)),
    **{save: (save.title(), range(-5, 41), range(-10, 60)) for save in ("fort", "ref", "will")},
}
_HIT_DICE = re.compile(r"\(?(\d{1,2})d(\d{1,2}) ?([+-] ?\d{1,3})?\)?")


def mark_the_unlikely(entries: Entries) -> None:
    fields = entries.fields
    # A familiar or a companion is in the party too, and may be as weak as any animal.
    is_character = fields["side"] == "party" and not re.search("animal|beast|vermin", entries["type"], re.I)
    for field, (label, of_character, of_any) in _RANGES.items():
        value = fields.get(field)
        no_score = field in ("str", "con") and entries.is_dash(field)
        if value is not None and not no_score and value not in (of_character if is_character else of_any):
            entries.assume(field, value, f"{value} is hard to believe as its {label}.")
    if not is_character:
        return
    if (level := entries.number("level")) and "swim" in fields:
        most = level + 24 + max(0, ability_modifier(fields["str"]))
        if fields["swim"] > most:
            entries.assume("swim", None, f"Swim {fields['swim']:+} is hard to believe at level {level}.")
    if level and not level <= fields["hp"] <= 20 * level + 30:
        entries.assume("hp", None, f"{fields['hp']} hit points are hard to believe at level {level}.")
    if dice := _HIT_DICE.fullmatch(entries["hit_dice"]):
        count, bonus = int(dice[1]), int((dice[3] or "0").replace(" ", ""))
        if dice[3] and not count + bonus <= fields["hp"] <= count * (int(dice[2]) + 2) + bonus + 3:
            entries.assume(
                "hp", None, f"{fields['hp']} hit points can't come from its {dice[0].strip('()')}."
            )
    if "ac" in fields and fields.get("flat_ac", 0) > fields["ac"]:
        entries.assume("ac", None, "Its flat-footed AC is above its AC, so one of them is wrong.")
