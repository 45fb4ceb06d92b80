"""What a drag of a token does: a real move for the current creature, or the GM's placing of any."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import asdict, replace

from swimtracker.core import queries
from swimtracker.core.model.state import Creature, Encounter, Spot
from swimtracker.core.model.steps import PlaceAt
from swimtracker.core.moves_to_spot import move_toward
from swimtracker.core.offers import Offer, Preview
from swimtracker.core.refusal import Refusal
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.graphs.water.drags import Drag, DragOutcome
from swimtracker.ui.graphs.water.frame import SQUARE_FT
from swimtracker.ui.panels.turn import wording
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.markup import unbroken
from swimtracker.wording.words import listed, whereabouts


class TokenDrags:
    def __init__(self, session: Session, selection: Selection, choose: Callable[[Offer], object]) -> None:
        """`choose` takes an offer, as a button of the turn panel does."""
        self._session, self._selection, self._choose = session, selection, choose

    def outcome(self, drag: Drag) -> DragOutcome:
        """What letting go would do."""
        session, state = self._session, self._session.state
        creature = state.creature(drag.id)
        if not session.ready:
            what = "This is the past." if session.past else "Answer the turn panel first."
            return DragOutcome("Fast-forward is running." if session.advancing else what, lingers=True)
        if _places(state, drag):
            place = queries.place(state, creature, drag.spot)
            frees = _holds(state, self._group(drag.id))
            heading = f"Place it: {whereabouts(state.water, place, drag.spot)}"
            return DragOutcome(heading, frees and f"{frees} This would end that.", drag.spot, place)
        if drag.id != state.turn:
            return DragOutcome(f"Hold Alt to place {creature.name}", "It isn't its turn.", lingers=True)
        try:
            tried = move_toward(state, _goal(creature, drag.spot))
        except Refusal as refusal:
            return DragOutcome(str(refusal), "Hold Alt to place it.")
        if tried.after is None:
            return DragOutcome(str(tried.refusal), "Hold Alt to place it.")
        moved = tried.after.creature(drag.id)
        place = queries.place(tried.after, moved)
        falls_short = moved.spot != _goal(creature, drag.spot)
        heading = f"{tried.offer.title}{', falling short' * falls_short}: "
        heading += whereabouts(state.water, place, moved.spot)
        return DragOutcome(heading, unbroken(_figures(state, tried)), moved.spot, place, falls_short)

    def finish(self, drag: Drag) -> None:
        session, state = self._session, self._session.state
        if not session.ready:
            return
        if _places(state, drag):
            self._place(drag)
        elif drag.id == state.turn:
            try:
                offer = move_toward(state, _goal(state.creature(drag.id), drag.spot)).offer
            except Refusal as refusal:
                session.refuse(str(refusal))
            else:
                self._choose(offer)

    def _place(self, drag: Drag) -> None:
        group, spot = self._group(drag.id), drag.spot
        placings = (PlaceAt(who=each.id, **asdict(spot)) for each in group)
        place = partial(self._session.take, *placings)
        if holds := _holds(self._session.state, group):
            self._session.confirm(f"{holds} Placing ends that.", place)
        else:
            place()

    def _group(self, id: int) -> list[Creature]:
        """A selected token takes along the other selected ones that stand at the very same spot."""
        state, picked = self._session.state, self._selection.aim.picked
        start = state.creature(id).spot
        ids = [each for each in picked if state.creature(each).spot == start] if id in picked else [id]
        # One whose holder is placed too goes along in its hold.
        return [each for each in map(state.creature, ids) if each.holder not in ids]


def _places(state: Encounter, drag: Drag) -> bool:
    return drag.with_alt or not state.started


def _goal(creature: Creature, spot: Spot) -> Spot:
    """One that stands between two squares doesn't spend part of a dive on lining up with either."""
    is_upright = abs(spot.x - creature.x) <= SQUARE_FT / 2 and spot.in_water and creature.in_water
    return replace(spot, x=creature.x) if is_upright else spot


def _holds(state: Encounter, creatures: list[Creature]) -> str:
    """As in "Eel grapples Oru." Empty if none of them is held."""
    holds = [
        f"{state.creature(each.hold.holder).name} "
        f"{state.rules.in_terms('grapples' if each.is_gripped else 'tows')} {each.name}"
        for each in creatures
        if each.hold
    ]
    return f"{listed(holds)}." if holds else ""


def _figures(state: Encounter, tried: Preview) -> str:
    """The turn panel's, which leave out the cost of a grapple check."""
    said = wording.details(state, tried)
    return said if tried.cost in said else f"{said} · {tried.cost}"
