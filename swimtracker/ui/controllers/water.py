"""Changes to the water, and the side view that shows it."""

from collections.abc import Callable
from itertools import accumulate
from typing import Any

from PySide6.QtCore import QObject, QPoint

from swimtracker.core.model import steps
from swimtracker.core.model.water import Conditions, Water, spans, stretch_at
from swimtracker.core.offers import Offer
from swimtracker.ui.controllers.scenery import Scenery
from swimtracker.ui.controllers.selection import Selection
from swimtracker.ui.controllers.token_drags import TokenDrags
from swimtracker.ui.graphs.water.picture import StretchShape
from swimtracker.ui.graphs.water.side_view import SideView
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.banner import Banner


class WaterController(QObject):
    def __init__(
        self, session: Session, selection: Selection, banner: Banner, choose: Callable[[Offer], object]
    ) -> None:
        """`choose` takes the move that a drag of the current token makes."""
        super().__init__()
        self._drags = TokenDrags(session, selection, choose)
        self._session, self._selection, self._scenery = session, selection, Scenery(session, banner)
        self.view = view = SideView()
        session.changed.connect(lambda: view.show_encounter(session.history, session.state))
        session.opened.connect(view.follow)
        selection.changed.connect(
            lambda: view.show_selection([*selection.aim.picked, *selection.aim.targets])
        )
        view.token_dragged.connect(lambda drag: view.show_outcome(self._drags.outcome(drag)))
        view.token_released.connect(self._drags.finish)
        view.picked.connect(lambda id: selection.select([id]))
        view.stretch_opened.connect(self.edit)
        view.water_edited.connect(self._scenery.take)
        view.scenery_dragged.connect(lambda *drop: view.show_edit(self._scenery.tried(*drop)))
        view.scenery_dropped.connect(self._scenery.lay)
        view.stretch_menu_wanted.connect(self._show_stretch_menu)

    def edit(self, stretch: int = 1) -> None:
        from swimtracker.ui.dialogs.water import edit_water

        if self._session.ready:
            edit_water(self.view, self._session, stretch, self._scenery.take)

    def has_conditions(self, conditions: Conditions) -> bool:
        return all(stretch.conditions == conditions for stretch in self._session.state.water)

    def set_conditions(self, conditions: Conditions) -> None:
        self._change_all("conditions", [conditions for _ in self._session.state.water])

    def set_revealed(self, revealed: bool | None) -> None:
        self._change_all("revealed", [revealed for _ in self._session.state.water])

    def start_flood(self) -> None:
        self._change_all("rises", self._flood_rates())

    def stop_flood(self) -> None:
        self._change_all("rises", [0 for _ in self._session.state.water])

    def drain(self) -> None:
        self._change_all("rises", [-rate for rate in self._flood_rates()])

    def open_grate(self) -> None:
        """Unblocks the grate nearest to the chosen creature or, with no grate, the nearest wall."""
        chosen = self._selection.subjects
        x, water = chosen[0].x if chosen else 0, self._session.state.water
        blocked = [StretchShape(n, *span) for n, span in enumerate(spans(water), 1) if span[2].blocked]
        nearest = min(blocked, key=lambda each: (each.is_wall, max(each.start - x, x - each.end)))
        self._session.take(steps.ChangeWater(stretch=nearest.number, changes={"blocked": False}))

    def lay(self, name: str) -> None:
        """A ready scene, or a piece of scenery."""
        self._scenery.lay(name)

    def _show_stretch_menu(self, section: StretchShape, feet: float, at: QPoint) -> None:
        from swimtracker.ui.controllers.stretch_menu import StretchMenu  # not needed at start-up

        if self._session.ready:
            StretchMenu(self.view, self._session, section, feet, self._scenery.take).popup(at)

    def _change_all(self, key: str, values: list[Any]) -> None:
        """Gives each stretch its value, as one thing to undo."""
        pairs = enumerate(zip(self._session.state.water, values, strict=True), 1)
        self._session.take(
            *(
                steps.ChangeWater(stretch=number, changes={key: value})
                for number, (stretch, value) in pairs
                if getattr(stretch, key) != value
            )
        )

    def _flood_rates(self) -> list[int]:
        """How fast each stretch rose or drained when the water last moved. A room that never has gets 1."""
        water, line = self._session.state.water, self._session.history.line
        # Stopping is one step for each stretch, and halfway through it only some of them still rise.
        finished = {line[-1].id, *(entry.before for entry in line)}
        for entry in reversed(line):
            earlier = entry.state.water
            if entry.id in finished and any(each.rises for each in earlier):
                rates = [abs(stretch_at(earlier, x).rises) for x in _middles(water)]
                if any(rates):
                    return rates
                break
        return [int(each.ceiling is not None or each.risen != 0) for each in water]


def _middles(water: Water) -> list[int]:
    """A point within each stretch, by which to find it after others have been split or removed."""
    starts = accumulate((each.length for each in water), initial=0)
    return [start + each.length // 2 for start, each in zip(starts, water, strict=False)]
