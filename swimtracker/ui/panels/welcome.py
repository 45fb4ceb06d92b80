"""What stands in the table's place while it is empty."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QComboBox, QGridLayout, QHBoxLayout, QRadioButton, QVBoxLayout, QWidget

from swimtracker import presets
from swimtracker.core.fields import fields_of
from swimtracker.core.model.state import Encounter
from swimtracker.core.model.steps import ChangeSettings
from swimtracker.rules import GAMES
from swimtracker.ui.commands.menus import Menus
from swimtracker.ui.session import Session
from swimtracker.ui.widgets.basic import Sized, SteadyButton
from swimtracker.ui.widgets.markup import label


class Welcome(QWidget):
    def __init__(self, session: Session, menus: Menus) -> None:
        super().__init__()
        self._session, self._menus = session, menus
        self.setAutoFillBackground(True)
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setAccessibleName("An empty encounter")
        advice = label(
            "Drag creatures here from the library, or drop in the files that you already have.", wrap=True
        )
        self.games: dict[str, QRadioButton] = {}
        self.variant = QComboBox()  # of the game, if it has several, such as editions
        self.variant.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.variant.activated.connect(self._choose_variant)
        self.buttons: dict[str, SteadyButton] = {}  # by the command's id
        adding = ("party", "paste", "import", "add")
        column = QVBoxLayout(self)
        column.addStretch(2)
        column.addLayout(self._game_row())
        column.addStretch(1)
        for text in (Sized(1.7, "Who is in the water?"), advice):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
            column.addWidget(text)
        self._add_grid(column, adding, 4)
        column.addStretch(1)
        column.addWidget(label("Or try a sample", dim=True), alignment=Qt.AlignmentFlag.AlignCenter)
        self._samples = self._add_grid(column, [f"sample.{name}" for name in presets.samples()], 3)
        column.addStretch(2)
        self.setMinimumSize(1, 1)

    def show_state(self, state: Encounter) -> None:
        self.games[state.rules.name].setChecked(True)
        self._show_variants(state)
        shown = 0
        for name in presets.samples():
            button, is_its = self.buttons[f"sample.{name}"], presets.sample_game(name) == state.rules.name
            button.setVisible(is_its)
            if is_its:
                self._samples.addWidget(button, shown // 3, shown % 3)
                shown += 1

    def _show_variants(self, state: Encounter) -> None:
        fields = (fields_of(state.rules.settings_type)[key] for key in state.rules.remembered_settings)
        field = next((each for each in fields if each.choices), None)
        self.variant.clear()
        self.variant.setVisible(field is not None)
        self.variant.setEnabled(self._session.ready)  # during a question, a choice would be lost
        if field:
            self.variant.setAccessibleName(field.about.label)
            for choice in field.choices:
                self.variant.addItem(f"{choice} {field.about.label.lower()}", {field.key: choice})
            self.variant.setCurrentIndex(field.choices.index(getattr(state.settings, field.attribute)))

    def _choose_variant(self, index: int) -> None:
        self._session.take(ChangeSettings(changes=self.variant.itemData(index)))

    def _game_row(self) -> QHBoxLayout:
        row = QHBoxLayout()
        row.setAlignment(Qt.AlignmentFlag.AlignCenter)
        row.setSpacing(14)
        row.addWidget(label("Which game?"))
        for name, game in GAMES.items():
            button = self.games[name] = QRadioButton(game.title)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.clicked.connect(self._menus.actions[f"new.{name}"].trigger)
            row.addWidget(button)
        row.addWidget(self.variant)
        return row

    def _add_grid(self, column: QVBoxLayout, ids: Sequence[str], across: int) -> QGridLayout:
        grid = QGridLayout()
        column.addLayout(grid)  # while empty, or PySide would keep its items after Qt has freed them
        grid.setAlignment(Qt.AlignmentFlag.AlignCenter)
        widest = max((self._menus.commands[id].label for id in ids), key=len)
        for index, id in enumerate(ids):
            button = self.buttons[id] = SteadyButton(f" {widest} ", gives_way=True)
            button.say(self._menus.commands[id].label)
            button.clicked.connect(self._menus.actions[id].trigger)
            grid.addWidget(button, index // across, index % across)
        return grid
