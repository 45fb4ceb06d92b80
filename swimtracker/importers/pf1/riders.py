"""Links what follows the `plus` of an attack to the ability that plays it."""

import re
from collections.abc import Iterable, Sequence

from swimtracker.importers.blocks.phrases import AMOUNT
from swimtracker.importers.entries import Keys
from swimtracker.importers.pf1.outcomes import SCORE_DAMAGE
from swimtracker.importers.pf1.traits import Trait, key_of

_BLEED = re.compile(rf"({AMOUNT})(?: points? of)? bleed(?: damage)?|bleed \(?({AMOUNT})\)?", re.I)


def parts_of(attack: Keys) -> list[str]:
    return [each for each in (attack.get("rider") or "").split(", ") if each]


def is_named(part: str, names: Iterable[str]) -> bool:
    """Whether a part of a rider stands for an ability that has one of these names."""
    return any(
        part.lower() == name or (not re.search(r"\d", part + name) and key_of(part) == key_of(name))
        for name in names
    )


def mentions(attack: Keys, names: Sequence[str]) -> bool:
    return any(is_named(part, names) for part in parts_of(attack))


def traits_in(attacks: Sequence[Keys], others: Sequence[Trait]) -> list[Trait]:
    """The riders that hold all their own figures, as `1d6 bleed` and `1d4 Con damage` do."""
    found = {}
    for part in (part.lower() for attack in attacks for part in parts_of(attack)):
        if bleed := _BLEED.fullmatch(part):
            found[part] = Trait(part, bleed[1] or bleed[2], kind="ex")
        elif drain := SCORE_DAMAGE.fullmatch(part):
            # A paragraph on that score may give a save against it.
            score = re.compile(rf"\b{drain['scores'][:3]}\w* (?:damage|drain)", re.I)
            with_saves = (each for each in others if "DC" in each.in_words and "frequency" not in each.text)
            if not any(score.search(f"{each.name} {each.text}") for each in with_saves):
                found[part] = Trait(part, part)
    return list(found.values())


def link(attacks: Iterable[Keys], name: str, names: Sequence[str]) -> None:
    """`names` are the words of a rider that the ability now plays."""
    for attack in attacks:
        attack.setdefault("on_hit", []).append(name)
        set_rider(attack, [part for part in parts_of(attack) if not is_named(part, names)])


def set_rider(attack: Keys, parts: Sequence[str]) -> None:
    attack.pop("rider", None)
    if parts:
        attack["rider"] = ", ".join(parts)
