"""Nothing typed into a number field is dropped or joined: it is read whole, or refused."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QVBoxLayout, QWidget

from swimtracker.core.dice import Request, Total
from swimtracker.core.model.figures import Figure
from swimtracker.errors import UserError
from swimtracker.ui.widgets.number_field import NumberField
from swimtracker.ui.widgets.numbers import answer_to, describe, hit_points_in


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [("13/2", 6, 6), ("12+4", 16, 16), ("(2d6+6)*2", 16, 36), ("1d4-2", -1, 2), ("0", 0, 0)],
)
def test_damage_takes_arithmetic_and_dice(text, low, high):
    amount = hit_points_in(text)
    assert (amount.low, amount.high) == (low, high)


@pytest.mark.parametrize("text", ["4 3", "1.5", "999d999", "-5", "1d4-9", "7 fire", "", "100001"])
def test_other_damage_is_refused(text):
    with pytest.raises(UserError):
        hit_points_in(text)


def test_a_roll_is_a_total_or_the_die():
    request = Request(who=1, name="Ada", asked=True, purpose="swim", rule="", modifier=Figure(0, ()))
    answers = [answer_to(request, text) for text in ("12+4", "-1", "n20", " ")]
    assert answers == [Total(16), Total(-1), 20, None]
    for text in ("1 2", "n21", "n", "1000", "n2d20"):
        with pytest.raises(UserError):
            answer_to(request, text)


def test_the_field_says_what_enter_will_do_and_keeps_a_refused_text(qtbot):
    page, taken = QWidget(), []
    field = NumberField("Damage", lambda text: describe(hit_points_in(text), "damage"))
    field.entered.connect(taken.append)
    QVBoxLayout(page).addWidget(field)
    qtbot.addWidget(page)
    page.show()
    qtbot.waitUntil(field.hasFocus)

    def shown():
        return [each.text() for each in page.findChildren(QLabel) if each.isVisible()]

    qtbot.keyClicks(field, "4 3")
    qtbot.keyClick(field, Qt.Key.Key_Return)
    assert (field.selectedText(), field.refused, taken, shown()) == ("4 3", True, [], [field.message])
    qtbot.keyClicks(field, "13/2")
    assert shown() == ["6 damage"]
    qtbot.keyClick(field, Qt.Key.Key_Return)
    assert taken == ["13/2"]
