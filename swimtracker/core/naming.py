"""The names that the tracker gives by itself."""

from collections.abc import Iterable
from itertools import count

from swimtracker.core.fields import normalize
from swimtracker.core.model.state import UNTITLED, Creature, Encounter
from swimtracker.core.model.steps import Retitle, Step
from swimtracker.core.model.water import Water


def split(name: str) -> tuple[str, int]:
    """A name's kind and number: ("shark", 2) for "Shark 2". The number is 0 if it has none."""
    stem, _, number = normalize(name).rpartition(" ")
    return (stem, int(number)) if stem and number.isdecimal() else (normalize(name), 0)


def without_number(name: str) -> str:
    return name.rsplit(maxsplit=1)[0] if split(name)[1] else name


def numbered(names: Iterable[str], state: Encounter) -> list[str]:
    """Names for new creatures. One that would stand twice is numbered: "Shark 1", "Shark 2".

    An edition in brackets only tells stat blocks apart in the library, so it is left off.
    """
    names = list(names)
    for variant in state.settings.variants:
        names = [name.removesuffix(f" ({variant})") for name in names]
    stems = [normalize(name) for name in names]
    present = {normalize(creature.name) for creature in state.creatures}
    there, taken = present | {split(name)[0] for name in present}, present | set(stems)
    result = []
    for name, stem in zip(names, stems, strict=True):
        if stem in there or stems.count(stem) > 1:
            name = next(
                f"{name} {n}" for n in count(2 if stem in present else 1) if f"{stem} {n}" not in taken
            )
            taken.add(normalize(name))
        result.append(name)
    return result


def description(water: Water, creatures: Iterable[Creature]) -> str:
    """As in "Lake: Sea hag, Shark". Empty if there is no foe, and the water has no name."""
    kinds = list(dict.fromkeys(without_number(each.name) for each in creatures if each.side == "foe"))
    place = max(water, key=lambda each: (each.deck is None, bool(each.name), each.length)).name
    return ": ".join(filter(None, (place, ", ".join(kinds[:2]))))[:200]


def titling(state: Encounter) -> list[Step]:
    """Names an untitled encounter for its water and the foes in sight, so that it can be found again."""
    title = description(state.water, (each for each in state.creatures if not each.hidden))
    return [Retitle(text=title)] if title and state.title == UNTITLED else []
