"""The strip along the top: the next step, undo, the round, the water, and whether all is saved."""

from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QSizePolicy, QToolBar, QWidget

from swimtracker.core import queries
from swimtracker.core.model.state import Encounter
from swimtracker.core.model.water import Stretch
from swimtracker.core.ruleset import Ruleset
from swimtracker.ui.commands.menus import Menus
from swimtracker.ui.mode import Advancing, Editing, LookingBack, RollQuestion, TextQuestion, Typing
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.basic import Sized, SteadyButton
from swimtracker.ui.widgets.markup import cite, label, say, tooltip
from swimtracker.ui.widgets.theme import colours, sized
from swimtracker.wording.headlines import headline
from swimtracker.wording.words import clock, describe_stretch, name_and_dc

_MODES: dict[type, str] = {
    RollQuestion: "waiting for a roll",
    TextQuestion: "Esc cancels",
    Typing: "Esc cancels",
    Editing: "editing; Esc cancels",
    Advancing: "running; Esc stops",
    LookingBack: "looking at the past",
}


def _in_danger(state: Encounter) -> str:
    """Names those, other than foes, who are out of breath. In a long table their rows may be out of sight."""
    out = [c for c in state.creatures if queries.danger(state, c) == "out" and queries.alive(state, c)]
    out = [each for each in out if each.side != "foe"]
    breathless = [each for each in out if queries.status_kind(state, each).breathless]
    heading = state.rules.health.status(breathless[0]).capitalize() if breathless else "No air"
    return f"{heading}: {', '.join(each.name for each in breathless or out)}" if out else ""


@lru_cache(maxsize=64)
def _about_water(rules: Ruleset, stretch: Stretch) -> tuple[str, str]:
    """Its button's text and tooltip."""
    tip = tooltip(say(describe_stretch(rules, stretch)), cite(rules, stretch.swim_dc.rule))
    return f"{name_and_dc(rules, stretch)} ▾", tip


class _Notice(QLabel):
    """One line, cut to the room that the buttons leave."""

    def __init__(self) -> None:
        super().__init__()
        self._alarm = False
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def say(self, text: str, *, alarm: bool) -> None:
        self._alarm = alarm
        self.setText(text)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setFont(sized(self.font(), bold=True))
            painter.setPen(colours().bad if self._alarm else colours().warn)
            text = painter.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


class Toolbar(QToolBar):
    def __init__(self, session: Session, menus: Menus) -> None:
        super().__init__("Toolbar")
        self._session, self._menus, self._actions = session, menus, menus.actions
        self._buttons: dict[str, SteadyButton] = {}
        self.setObjectName("toolbar")
        self.setMovable(False)
        self.toggleViewAction().setVisible(False)
        self.next = self._button("end_turn", SteadyButton("End turn", primary=True))
        trouble = self._button("trouble", SteadyButton("Until trouble"))
        self.undo = self._button("undo", SteadyButton("Undo: Somebody swims ahead", gives_way=True))
        redo = self._button("redo", SteadyButton("Redo"))
        self.round, self.mode, self.saved = Sized(1.25, wrap=False), _Notice(), label(dim=True)
        self.round.setContentsMargins(10, 0, 4, 0)
        self.water = SteadyButton("Some open water: stormy, DC 20 ▾", gives_way=True)
        self.water.clicked.connect(
            lambda: menus.popup("Water", self.water.mapToGlobal(self.water.rect().bottomLeft()))
        )
        self._switches: dict[str, SteadyButton] = {}  # by their settings; a game brings its own
        self.find_command = self._button("find", SteadyButton("Ctrl+/  what, whom"))

        strip = QWidget()
        row = self._row = QHBoxLayout(strip)
        row.setContentsMargins(2, 0, 4, 2)
        for widget in (
            self.next,
            trouble,
            self.undo,
            redo,
            self.round,
            self.mode,
            self.water,
            self.find_command,
            self.saved,
        ):
            row.addWidget(widget, 1 if widget is self.mode else 0)
        self.addWidget(strip)
        self._show_keys()
        menus.keys_changed.connect(self._show_keys)
        menus.updated.connect(self._enable_buttons)
        session.changed.connect(self.refresh)
        session.saving_resumed.connect(self.refresh)
        session.editing_changed.connect(self._show_mode)

    def refresh(self) -> None:
        session, state, history = self._session, self._session.state, self._session.history
        self.next.say("End turn" if state.started else "Start")
        entry = history.undoable
        self.undo.say(
            "Undo: this step" if session.asking else f"Undo: {headline(history, entry)}" if entry else "Undo"
        )
        self.show_round(state.round)
        self._show_mode()
        somebody = state.current or next(iter(state.creatures), None)
        stretch = queries.stretch_of(state, somebody) if somebody else state.water[0]
        name, tip = _about_water(state.rules, stretch)
        self.water.say(name)
        self.water.setToolTip(tip)
        self._add_switches()
        for setting, button in self._switches.items():
            button.setVisible(setting in state.rules.switches)
            if switch := state.rules.switches.get(setting):
                button.say(switch.on if getattr(state.settings, setting) else switch.off)
        document = session.document
        self.saved.setText("NOT SAVED" if document.problem else "saved" if document.path else "")
        self.saved.setToolTip(tooltip(say(document.problem or str(document.path or ""))))

    def paintEvent(self, event: QPaintEvent) -> None:
        """Nothing: the style's gradient would set the strip apart from the flat panels around it."""

    def show_round(self, round: int) -> None:
        self.round.setText(f"Round {round} ({clock(round)})" if round else "Setting up")

    def _add_switches(self) -> None:
        for setting, switch in self._session.state.rules.switches.items():
            if setting not in self._switches:
                button = self._button(f"setting.{setting}", SteadyButton(max(switch, key=len)))
                self._switches[setting] = button
                self._row.insertWidget(self._row.indexOf(self.find_command), button)
                QWidget.setTabOrder(self.water, button)
                self._show_keys()
                self._enable_buttons()

    def _show_mode(self) -> None:
        mode = next((text for kind, text in _MODES.items() if isinstance(self._session.mode, kind)), "")
        self.mode.say(mode or _in_danger(self._session.state), alarm=not mode)

    def _enable_buttons(self) -> None:
        for id, button in self._buttons.items():
            button.setEnabled(self._actions[id].isEnabled())

    def _show_keys(self) -> None:
        for id, button in self._buttons.items():
            label, key = self._menus.commands[id].label, self._menus.key(id)
            button.setToolTip(tooltip(say(f"{label} ({key})" if key else label)))
        self.find_command.say(f"{self._menus.key('find')}  what, whom".strip())

    def _button(self, id: str, button: SteadyButton) -> SteadyButton:
        button.clicked.connect(self._actions[id].trigger)
        self._buttons[id] = button
        return button
