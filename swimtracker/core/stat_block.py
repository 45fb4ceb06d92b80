"""A stat block as data. Each game sets out its own; one that doesn't gets a plain list of its fields."""

from collections.abc import Callable, Hashable
from typing import Literal

from msgspec import Struct

from swimtracker.core.fields import fields_of, values_of
from swimtracker.core.model.state import NOW, TEXT, Creature
from swimtracker.core.offers import Focus, Offer, Prompt


class TextRun(Struct, frozen=True):
    """Plain text, never markup. Dice in one without a `click` can be clicked to roll them."""

    text: str
    style: Literal["plain", "label", "heading", "warning"] = "plain"
    click: Callable[[Focus], Offer | Prompt] | None = None  # the focus's actor is the block's creature


BlockLine = tuple[TextRun, ...]


class StatBlock(Struct, frozen=True):
    lines: tuple[BlockLine, ...]
    rating: str = ""  # stands beside the name, as in "CR 2"


def stat_block_key(creature: Creature) -> Hashable:
    """All that its stat block may be made from: neither its name, nor how it stands in this scene."""
    fields = fields_of(type(creature)).values()
    kept = [each.attribute for each in fields if each.about.group != NOW and each.key != "name"]
    return (*[getattr(creature, attribute) for attribute in kept], creature.assumed)


def plain_stat_block(creature: Creature, term: Callable[[str], str]) -> StatBlock:
    """`term` puts a label in the game's words."""
    groups: dict[str, list[BlockLine]] = {}
    values = values_of(creature)
    for key, field in fields_of(type(creature)).items():
        value = values[key]
        if field.about.group in (NOW, TEXT) or key in ("name", "side") or field.item:
            continue
        if value is None or value is False or value in ("", ()):
            continue
        said = ", ".join(map(str, value)) if isinstance(value, tuple) else "" if value is True else str(value)
        line = (TextRun(term(field.about.label), "label"), TextRun(f" {said}"))
        groups.setdefault(field.about.group, []).append(line)
    lines: list[BlockLine] = []
    for group, figures in groups.items():
        lines += [(TextRun(group, "heading"),), *figures] if group and lines else figures
    return StatBlock((*lines, *imported_text(creature, lambda line: (TextRun(line),))))


def imported_text(creature: Creature, set_out: Callable[[str], BlockLine]) -> list[BlockLine]:
    """Its text under a heading, if it has any. `set_out` marks up one line of it."""
    lines = [set_out(line) for line in creature.text.splitlines() if line.strip()]
    return [(TextRun("As imported", "heading"),), *lines] if lines else []
