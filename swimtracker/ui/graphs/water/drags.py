"""What the side view and its controller tell each other about a dragged token."""

from typing import NamedTuple

from swimtracker.core.model.state import Place, Spot


class Drag(NamedTuple):
    id: int
    spot: Spot
    with_alt: bool


class DragOutcome(NamedTuple):
    heading: str
    details: str = ""
    end: Spot | None = None  # None if it would stay where it is, and then the words say why
    place: Place = "surface"
    falls_short: bool = False
    lingers: bool = False  # letting go says nothing more, so the words stay in the picture
