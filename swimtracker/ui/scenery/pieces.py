"""The pieces of scenery, and the water that dropping one makes. A piece is only a stretch like any other."""

from collections.abc import Callable
from math import inf
from typing import NamedTuple

from msgspec.structs import replace

from swimtracker.core.fields import MAX_FEET
from swimtracker.core.model.water import Stretch, Water
from swimtracker.errors import UserError
from swimtracker.ui.graphs.water.frame import SQUARE_FT
from swimtracker.ui.graphs.water.layout_edits import WaterEdit, refilled
from swimtracker.ui.graphs.water.picture import Picture, StretchShape

_SNAP_FT = 10  # a smaller gap to a bank is closed
_ROOM_BEHIND_FT = 20  # left for stretching a piece for which the whole scene had to move
_ROOF_BESIDE_POCKET_FT = 20
_HEADROOM_FT = 3  # of an air pocket under a ceiling


def _is_bare(stretch: Stretch) -> bool:
    return stretch.deck is None and not stretch.blocked


def _is_open(stretch: Stretch) -> bool:
    return _is_bare(stretch) and not stretch.roof


def _pier(water: Stretch) -> Stretch:
    return replace(water, deck=5, deck_kind="pier", climb_dc=10)


def _boat(water: Stretch) -> Stretch:
    return replace(water, deck=2, deck_kind="boat")


def _bank(water: Stretch) -> Stretch:
    """Its shallows are still, and keep their level in a flood."""
    depth = min(3, water.depth)
    ceiling = water.ceiling and water.ceiling - water.depth + depth
    return Stretch(
        depth=depth, deck=1, deck_kind="bank", rises=water.rises, risen=water.risen, ceiling=ceiling
    )


def _roof(water: Stretch) -> Stretch:
    return replace(water, roof=True, ceiling=water.ceiling and water.depth)


def _air_pocket(water: Stretch) -> Stretch:
    ceiling = min(MAX_FEET, water.depth + _HEADROOM_FT) if water.full else water.ceiling
    return replace(refilled(water, water.depth, ceiling), roof=False)


def _grate(water: Stretch) -> Stretch:
    return replace(water, blocked=True)


class SceneryPiece(NamedTuple):
    length: int  # in feet, where there is room
    fits: Callable[[Stretch], bool]
    made_from: Callable[[Stretch], Stretch]
    about: str


PIER, BANK, ROOF, AIR_POCKET = "Pier", "Bank", "Roof", "Air pocket"
PIECES = {
    PIER: SceneryPiece(30, _is_open, _pier, "A deck 5 ft up, with a check to climb onto it."),
    "Boat": SceneryPiece(20, _is_open, _boat, "A deck 2 ft up."),
    BANK: SceneryPiece(20, _is_open, _bank, "A shore at either end of the water, and elsewhere an island."),
    ROOF: SceneryPiece(30, _is_open, _roof, "Rock, or ice on cold water. There is no air under it."),
    AIR_POCKET: SceneryPiece(10, _is_bare, _air_pocket, "A gap in a roof. In open water it brings the roof."),
    "Grate": SceneryPiece(5, _is_bare, _grate, "Nobody passes it until you open it."),
}


def usual_place(water: Water, name: str) -> float:
    """Where a piece goes that was only clicked: a pier at the first shore, a bank at the next free end."""
    sections = Picture(water).sections()
    fitting = [each for each in sections if PIECES[name].fits(each.stretch)] or sections
    if name == AIR_POCKET:
        fitting = [each for each in fitting if each.stretch.roof] or fitting
    if name == BANK and fitting[0].start == -inf:
        return -SQUARE_FT * 2
    chosen = fitting[0] if name == PIER else max(fitting, key=lambda each: each.stretch.length)
    start = max(0, chosen.start)
    return start + (PIECES[name].length if name == PIER else chosen.stretch.length) / 2


def with_piece(water: Water, name: str, feet: float, middle: float, *, may_shift: bool) -> WaterEdit:
    """The piece goes in the nearest stretch that can take it, and is cut to fit there.

    A bank reaches away from the `middle` of the picture. No border can lie at 0 ft or before it, so to
    make room there the whole scene moves along if it `may_shift`, and otherwise the piece does.
    """
    piece = PIECES[name]
    fitting = [each for each in Picture(water).sections() if piece.fits(each.stretch)]
    if not fitting:
        raise UserError(f"There is no open water for the {name.lower()}.")
    section = min(fitting, key=lambda each: max(each.start - feet, feet - each.end))
    around, parts = section.stretch, [_made(name, section.stretch)]
    if name == AIR_POCKET and not around.roof:
        roof = replace(_made(ROOF, around), length=_ROOF_BESIDE_POCKET_FT)
        parts = [roof, *parts, roof]
    start, end = _extent(water, section, name, feet, middle, sum(each.length for each in parts))
    first_border = end if start == -inf else start
    shift = 0
    if section.start == -inf and first_border < SQUARE_FT:
        if may_shift:
            shift = int(_ROOM_BEHIND_FT - first_border)
        else:
            nudge = min(SQUARE_FT, section.end / 2) // 1 - first_border
            start, end = start + nudge, min(section.end, end + nudge)
    # From here on, feet are counted from where the stretch begins.
    origin = max(0, section.start) - shift
    before, length = int(max(start, origin) - origin), int(end - max(start, origin)) if end < inf else 100
    after = 0 if end == inf else around.length if section.end == inf else int(section.end - end)
    laid = [replace(around, length=before), *_cut_to(parts, length), replace(around, length=after)]
    laid = [each for each in laid if each.length]
    if any(each.length > MAX_FEET for each in laid):
        raise UserError(f"That is too far along the water for the {name.lower()}.")
    note = name if inf in (-start, end) else f"{name}, {length} ft long"
    return WaterEdit((*water[: section.number - 1], *laid, *water[section.number :]), note, shift=shift)


def _made(name: str, water: Stretch) -> Stretch:
    piece = PIECES[name]
    return replace(piece.made_from(water), name=name, length=piece.length)


def _extent(
    water: Water, section: StretchShape, name: str, feet: float, middle: float, length: int
) -> tuple[float, float]:
    """Its two ends, within the stretch."""
    low, high = section.start, section.end
    start: float = round((feet - length / 2) / SQUARE_FT) * SQUARE_FT
    start = max(low, min(start, high - length))
    if name in (PIER, BANK):
        shores = {x for each in Picture(water).sections() if each.is_ground for x in (each.start, each.end)}
        if low in shores and start - low <= _SNAP_FT:
            start = low
        elif high in shores and high - start - length <= _SNAP_FT:
            start = max(low, high - length)
    end = min(high, start + length)
    if name == BANK and low == -inf and feet <= middle:
        return low, end
    if name == BANK and high == inf and feet > middle:
        return start, high
    return start, end


def _cut_to(parts: list[Stretch], length: int) -> list[Stretch]:
    """One part, or three of which the outer two give way."""
    if len(parts) == 1:
        return [replace(parts[0], length=length)]
    inner = min(parts[1].length, length)
    behind = (length - inner) // (2 * SQUARE_FT) * SQUARE_FT
    lengths = behind, inner, length - inner - behind
    return [replace(part, length=each) for part, each in zip(parts, lengths, strict=True)]
