"""The water, seen from the side: stretches laid end to end from x = 0."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from math import inf
from typing import Annotated, Literal, TypeVar

from swimtracker.core.fields import MAX_FEET, About, Record
from swimtracker.core.model.figures import Part

Conditions = Literal["calm", "rough", "stormy"]
DeckKind = Literal["bank", "boat", "pier", "ledge"]
CONDITION_DCS = {"calm": 10, "rough": 15, "stormy": 20}
MAX_STRETCHES = 200
X = TypeVar("X", int, float)


class Stretch(Record, frozen=True, kw_only=True, cache_hash=True):
    name: Annotated[str, About("Name", 0, 200)] = ""
    length: Annotated[int, About("Length (ft)", 1, MAX_FEET, "The last stretch never ends")] = 100
    depth: Annotated[int, About("Depth (ft)", 1, MAX_FEET)] = 30
    conditions: Annotated[Conditions, About("Conditions")] = "calm"
    dc: Annotated[int | None, About("Own DC", 0, help="Replaces that of the conditions")] = None
    current: Annotated[int, About("Current (ft a round)", help="Ahead; negative for back")] = 0
    crosswise: Annotated[
        bool, About("A river to cross", help="Its current runs downstream, and not toward either bank")
    ] = False
    falls: Annotated[
        int | None, About("Falls at (ft downstream)", 1, MAX_FEET, "Or anything else bad. Empty: none")
    ] = None
    undertow: Annotated[int, About("Undertow (ft a round)", 0)] = 0
    roof: Annotated[bool, About("Roofed", help="Ice or a flooded tunnel: no air at the top")] = False
    blocked: Annotated[bool, About("Blocked", help="A grate or a wall: nobody passes")] = False
    deck: Annotated[
        int | None,
        About("Deck (ft above the water)", 0, MAX_FEET, "A bank, boat or pier to stand on. Empty: none"),
    ] = None
    deck_kind: Annotated[
        DeckKind | None, About("Kind of deck", help="No suggested attack swims through a bank")
    ] = None
    climb_dc: Annotated[int | None, About("Climb DC", 0, help="To get onto the deck. Empty: no check")] = None
    rises: Annotated[int, About("Rises (ft a round)", help="Negative drains it")] = 0
    ceiling: Annotated[
        int | None, About("Full at (ft)", 1, MAX_FEET, "The depth at which no air is left")
    ] = None
    risen: Annotated[int, About("Risen so far (ft)", -MAX_FEET, MAX_FEET, "Only how it is drawn")] = 0
    concealment: Annotated[
        int, About("Murk (%)", 0, 100, "The miss chance at those under it: 20, or 50 if it hides them")
    ] = 0
    cold: Annotated[bool, About("Cold")] = False
    rapids: Annotated[
        Literal["fast", "rocks"] | None, About("Rapids", names=("fast water", "over rocks"))
    ] = None
    revealed: Annotated[
        bool | None, About("Shown to the players", help="Empty: as far as they have explored it")
    ] = None

    @property
    def full(self) -> bool:
        return self.ceiling is not None and self.depth >= self.ceiling

    @property
    def current_along(self) -> int:
        """The part of its current that runs ahead or back."""
        return 0 if self.crosswise else self.current

    @property
    def current_downstream(self) -> int:
        return self.current if self.crosswise else 0

    @property
    def next_depth(self) -> int:
        """Its depth once the water has risen, or drained, for one round."""
        if self.rises <= 0:
            return max(1, self.depth + self.rises)
        return self.depth if self.full else min(self.depth + self.rises, self.ceiling or MAX_FEET)

    @property
    def swim_dc(self) -> Part:
        """In most games. Shared code asks `Ruleset.swim_dc`."""
        if self.dc is not None:
            return Part("this water", self.dc, "gm")
        return Part(f"{self.conditions} water", CONDITION_DCS[self.conditions], "water-dc")


Water = tuple[Stretch, ...]


def spans(water: Water) -> Iterator[tuple[float, float, Stretch]]:
    """Each stretch with its two borders. The first has none behind it, and the last none ahead."""
    start, edge = -inf, 0
    for number, stretch in enumerate(water, 1):
        edge += stretch.length
        yield start, (inf if number == len(water) else edge), stretch
        start = edge


@lru_cache(maxsize=4096)  # asked many times in each step
def index_at(water: Water, x: int) -> int:
    """Which stretch holds x. A border goes to the unblocked one, then the unroofed, then the later."""
    touching = [index for index, (start, end, _) in enumerate(spans(water)) if start <= x <= end]
    return max(touching, key=lambda index: (not water[index].blocked, not water[index].roof, index))


def stretch_at(water: Water, x: int) -> Stretch:
    return water[index_at(water, x)]


@lru_cache(maxsize=4096)
def slide(water: Water, x: int, goal: int) -> int:
    """How far something gets from x toward `goal` before a blocked stretch stops it."""
    return _stop_at(water, x, goal, lambda stretch: stretch.blocked)


def _stop_at(water: Water, x: int, goal: int, stops: Callable[[Stretch], bool]) -> int:
    for start, end, stretch in spans(water):
        if stops(stretch) and x <= start < goal:
            goal = int(start)
        elif stops(stretch) and goal < end <= x:
            goal = int(end)
    return goal


@lru_cache(maxsize=4096)
def nearest_opening(water: Water, x: int, *, ahead: bool = True, back: bool = True) -> int | None:
    """The nearest x with no roof that can be reached from here; ahead, on a tie."""
    borders = [int(end) for _, end, _ in spans(water) if end != inf]
    points = [x, *(border for border in borders if (ahead if border > x else back))]
    reachable = [
        point for point in points if not stretch_at(water, point).roof and slide(water, x, point) == point
    ]
    return min(reachable, key=lambda point: (abs(point - x), -point), default=None)


@lru_cache(maxsize=4096)
def deck_at(water: Water, x: int) -> Stretch | None:
    """The stretch whose deck is at x. On a border, the lower deck counts, and then the earlier."""
    decked = [each for start, end, each in spans(water) if start <= x <= end and each.deck is not None]
    return min(decked, key=lambda each: each.deck or 0, default=None)


def deck_kind(start: float, end: float, stretch: Stretch) -> DeckKind | None:
    """The kind that the GM chose, or the likeliest for where the deck is. None if it has no deck."""
    if stretch.deck is None:
        return None
    if stretch.deck_kind:
        return stretch.deck_kind
    if stretch.roof or stretch.ceiling is not None:
        return "ledge"
    return ("boat", "bank", "pier")[(start == -inf) + (end == inf)]


def up_to_dry_ground(water: Water, x: int, goal: int, *, goal_in_water: bool) -> int:
    """How far a swim from x toward `goal` gets before it meets a bank.

    The rules have water under every deck, so this is only for what is suggested. A bank that has a swimmer
    in it, at either end of the way, doesn't count.
    """
    reached = goal
    for start, end, stretch in spans(water):
        if deck_kind(start, end, stretch) == "bank" and not (goal_in_water and start < goal < end):
            if x <= start < reached:
                reached = int(start)
            elif reached < end <= x:
                reached = int(end)
    return reached


def has_boat_at(water: Water, x: int) -> bool:
    deck = deck_at(water, x)
    return any(
        each == deck and start <= x <= end and deck_kind(start, end, each) == "boat"
        for start, end, each in spans(water)
    )


def deck_height(water: Water, x: int) -> int:
    """0 where there is no deck."""
    stretch = deck_at(water, x)
    return (stretch.deck or 0) if stretch else 0


def along_deck(water: Water, x: int, goal: int) -> int:
    """How far a walk from x toward `goal` gets before the deck ends. Off any deck, all the way."""
    if deck_at(water, x) is None:
        return goal
    return _stop_at(water, x, goal, lambda stretch: stretch.deck is None)


def merged(ranges: Iterable[tuple[X, X]]) -> list[tuple[X, X]]:
    """Ranges of x, each from its low end to its high one, in order and with no two touching."""
    found: list[tuple[X, X]] = []
    for start, end in sorted(ranges):
        if found and start <= found[-1][1]:
            found[-1] = found[-1][0], max(end, found[-1][1])
        else:
            found.append((start, end))
    return found
