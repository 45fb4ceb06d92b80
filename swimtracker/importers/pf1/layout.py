"""Sets entries out as the book would, for a creature from a file that has fields but no text."""

import re
from collections.abc import Iterable
from functools import partial

from swimtracker.importers.blocks.lists import LINE_MARK
from swimtracker.importers.blocks.phrases import SCORES
from swimtracker.importers.entries import Entries
from swimtracker.importers.formats.tidy import joined


def as_stat_block(entries: Entries) -> str:
    def labelled(label: str, key: str, unit: str = "") -> str:
        return f"{label} {entries[key]}{unit * entries[key].isdigit()}".strip() if entries[key] else ""

    def signed(label: str, key: str) -> str:
        return labelled(label, key).replace(" ", " +", entries[key][:1].isdigit())

    def bracketed(key: str) -> str:
        return f"({entries[key].strip('()')})" if entries[key] else ""

    line = partial(joined, by="; ")

    def section(heading: str, *lines: str) -> str:
        return joined(heading, *lines, by="\n") if any(lines) else ""

    ac = [labelled("AC", "ac")]
    if "touch" not in entries["ac"].lower():
        ac += [labelled("touch", "touch_ac"), labelled("flat-footed", "flat_ac")]
    saves = joined(*(signed(save.title(), save) for save in ("fort", "ref", "will")), by=", ")
    other_speeds = [
        labelled(way, f"{way}_speed", " ft.")
        for way in ("fly", "swim")
        if way not in entries["speed"].lower()
    ]
    scores = (f"{key.title()} -" if entries.is_dash(key) else labelled(key.title(), key) for key in SCORES)
    base_attack = signed("Atk", "base_attack")
    return joined(
        joined(entries.name, labelled("CR", "cr")),
        labelled("XP", "xp"),
        joined(entries["alignment"], entries["size"], entries["type"], bracketed("subtypes")),
        line(signed("Init", "init"), labelled("Senses", "senses")),
        labelled("Aura", "aura"),
        section(
            "Defense",
            joined(*ac, by=", "),
            line(joined(labelled("hp", "hp"), bracketed("hit_dice")), entries["hp_notes"]),
            line(saves or entries["saves"].partition(";")[0], _save_notes(entries)),
            line(
                labelled("Defensive Abilities", "defensive_abilities"),
                labelled("DR", "dr"),
                labelled("Immune", "immune"),
                labelled("Resist", "resist"),
                labelled("SR", "sr"),
            ),
            labelled("Weaknesses", "weaknesses"),
        ),
        section(
            "Offense",
            joined(labelled("Speed", "speed", " ft."), *other_speeds, by=", "),
            labelled("Melee", "melee"),
            labelled("Ranged", "ranged"),
            line(labelled("Space", "space", " ft."), labelled("Reach", "reach", " ft.")),
            labelled("Special Attacks", "special_attacks"),
            _lines(entries["casting"]),
        ),
        section(
            "Statistics",
            joined(*scores, by=", "),
            line(base_attack and f"Base {base_attack}", signed("CMB", "cmb"), labelled("CMD", "cmd")),
            labelled("Feats", "feats"),
            line(
                labelled("Skills", "skills") or signed("Swim", "swim"), labelled("Racial Modifiers", "racial")
            ),
            labelled("Languages", "languages"),
            labelled("SQ", "qualities"),
            labelled("Gear", "gear"),
        ),
        section("Special Abilities", _lines(entries["abilities"])),
        by="\n",
    )


def _lines(entry: str) -> str:
    return re.sub(rf" ?{LINE_MARK} ?", "\n", entry)


def _save_notes(entries: Entries) -> str:
    return entries["save_notes"] or entries["saves"].partition(";")[2].strip()


def join_abilities(abilities: list[str]) -> str:
    """An entry is one line, so a mark keeps each special ability apart until it is set out."""
    return f" {LINE_MARK} ".join(filter(None, abilities))


def spell_list(title: str, caster_level: str, concentration: str, spells: Iterable[tuple[str, str]]) -> str:
    """As the book prints one. Each of `spells` is its group, such as `3/day`, and its own words."""
    groups: dict[str, list[str]] = {}
    for group, words in spells:
        groups.setdefault(group, []).append(words)
    notes = f"; concentration {'+' * concentration[0].isdigit()}{concentration}" if concentration else ""
    heading = f"{title} (CL {caster_level}{notes})" if caster_level.isdigit() else title
    lines = [f"{group}-{', '.join(names)}" for group, names in groups.items()]
    return join_abilities([heading.strip(), *lines]) if lines else ""


def spell_level(level: str, slots: str = "") -> str:
    """As in `2nd (4/day)`."""
    if level == "0":
        return "0 (at will)"
    return level + {"1": "st", "2": "nd", "3": "rd"}.get(level, "th") + f" ({slots}/day)" * slots.isdigit()


def spell_words(name: str, count: str, dc: str) -> str:
    """As in `web (2, DC 15)`."""
    name = re.sub(r"(?i)^(.*?),? \(?(greater|lesser|mass)\)?$", r"\2 \1", name[:100].strip("* ")).lower()
    notes = [count * (count.isdigit() and count != "1"), f"DC {dc}" * (dc.isdigit() and dc != "0")]
    return f"{name} ({', '.join(filter(None, notes))})" if any(notes) else name
