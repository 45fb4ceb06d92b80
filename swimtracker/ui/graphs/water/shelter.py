"""Which stretches lie underground, and so have no sky. Only the picture goes by this."""

import re
from collections.abc import Sequence
from itertools import groupby

from swimtracker.ui.graphs.water.picture import StretchShape

MAX_BRIDGE_FT = 15  # a stone roof up to this long may stand in the open
_UNDERGROUND = frozenset((
    "catacomb", "cave", "cavern", "cellar", "chamber", "cistern", "crypt", "dungeon", "grotto", "hall",
    "mine", "nave", "room", "sewer", "sump", "tomb", "tunnel", "underground", "vault",
))  # fmt: skip
_OUTDOORS = frozenset((
    "bay", "beach", "harbor", "harbour", "lagoon", "lake", "marsh", "moat", "ocean", "pond", "river", "sea",
    "shore", "swamp",
))  # fmt: skip


def underground(sections: Sequence[StretchShape]) -> set[StretchShape]:
    """Those under a ceiling or a long stone roof, and the water that they lead to, unless it looks open."""
    covered = _covered(sections)
    found = set(covered)
    for is_covered, group in groupby(sections, key=covered.__contains__):
        run = [] if is_covered else list(group)
        is_enclosed = bool(covered) or any(_is_named(each, _UNDERGROUND) for each in run)
        looks_open = any(map(_looks_open, run))
        found |= {each for each in run if _is_named(each, _UNDERGROUND) or (is_enclosed and not looks_open)}
    return found


def _covered(sections: Sequence[StretchShape]) -> set[StretchShape]:
    found = {each for each in sections if each.stretch.ceiling is not None}
    for is_roofed, group in groupby(sections, key=lambda each: each.has_stone_roof):
        run = list(group)
        if is_roofed and sum(each.end - each.start for each in run) > MAX_BRIDGE_FT:
            found.update(run)
    return found


def _looks_open(section: StretchShape) -> bool:
    stretch = section.stretch
    has_weather = stretch.conditions == "stormy" and not stretch.rapids
    has_ice = section.has_ice and stretch.ceiling is None
    signs = has_weather, has_ice, section.deck_kind in ("bank", "boat", "pier"), _is_named(section, _OUTDOORS)
    return any(signs) and not _is_named(section, _UNDERGROUND)


def _is_named(section: StretchShape, words: frozenset[str]) -> bool:
    return any(word.removesuffix("s") in words for word in re.findall(r"\w+", section.stretch.name.lower()))
