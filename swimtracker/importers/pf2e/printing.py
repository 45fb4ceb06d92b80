"""A creature from a program's file, written out as a stat block for the GM to read."""

from collections.abc import Sequence

from swimtracker.importers.pf2e.block import Block

ATTRIBUTES = ("str", "dex", "con", "int", "wis", "cha")
_LABELS = {
    "traits": "", "init": "Perception ", "languages": "Languages ", "skills": "Skills ", "modifiers": "",
    "feats": "Feats ", "items": "Items ", "ac": "AC ", "hp": "HP ", "speed": "Speed ",
}  # fmt: skip


def modifiers_line(modifiers: Sequence[int | str]) -> str:
    return ", ".join(f"{key.title()} {int(each):+}" for key, each in zip(ATTRIBUTES, modifiers, strict=False))


def as_text(block: Block) -> str:
    labelled = (label + block[key] for key, label in _LABELS.items() if block[key])
    heading = f"{block.name} Creature {block['level']}" if block["level"] else block.name
    return "\n".join(
        [heading, *labelled, *block.strikes, *block.spell_lists, *(each.printed for each in block.specials)]
    )


def ordinal(rank: int) -> str:
    return f"{rank}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(rank, 'th') }"
