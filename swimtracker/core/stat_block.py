"""A stat block as data. Each game sets out its own; one that doesn't gets a plain list of its fields."""

from collections.abc import Callable, Hashable
from typing import Literal

from msgspec import Struct

from swimtracker.core.fields import fields_of, values_of
from swimtracker.core.model.state import NOW, TEXT, Creature
from swimtracker.core.offers import Focus, Offer


class TextRun(Struct, frozen=True):
    """Plain text, never markup. Dice in one without a `click` can be clicked to roll them."""

    text: str
    style: Literal["plain", "label", "heading", "warning"] = "plain"
    click: Callable[[Focus], Offer] | None = None  # the focus's actor is the block's creature
    tip: str = ""


BlockLine = tuple[TextRun, ...]


class StatBlock(Struct, frozen=True):
    lines: tuple[BlockLine, ...]
    rating: str = ""  # stands beside the name, as in "CR 2"
    text: tuple[BlockLine, ...] = ()  # as imported. It is a click away


def stat_block_key(creature: Creature) -> Hashable:
    """All that its stat block may be made from: not its name and, of how it stands now, only its tallies."""
    fields = [each for each in fields_of(type(creature)).values() if each.key != "name"]
    kept = [each.attribute for each in fields if each.about.group != NOW or each.kind == "numbers by name"]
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
    return StatBlock(tuple(lines), text=imported_text(creature, lambda line: (TextRun(line),)))


def imported_text(creature: Creature, set_out: Callable[[str], BlockLine]) -> tuple[BlockLine, ...]:
    """`set_out` marks up one line of it."""
    return tuple([set_out(line) for line in creature.text.splitlines() if line.strip()])
