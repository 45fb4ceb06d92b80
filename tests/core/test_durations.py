import pytest

from swimtracker.core.amounts import read_amount
from swimtracker.core.durations import duration_in
from swimtracker.errors import UserError


@pytest.mark.parametrize(
    ("text", "low", "high"),
    [
        ("10", 10, 10),
        ("3 rounds", 3, 3),
        ("2d4r", 2, 8),
        ("5 min.", 50, 50),
        ("1d4+1 minutes", 20, 50),
        ("7*10m", 700, 700),
        ("1H", 600, 600),
        ("1.5 hours", 900, 900),
        ("1/2 hour", 300, 300),
        ("2+1/2 min", 25, 25),
        ("1/2+1/4 hour", 450, 450),
        ("3/2*2", 3, 3),
        ("7/2", 3, 3),
        ("1/3 min", 3, 3),
        (".5 min", 5, 5),
        ("2*1.5+1 min", 40, 40),
        ("1d4/2 min", 5, 20),
        ("1d4+1/2 min", 15, 45),
        ("3-1d4/2 min", 10, 25),
        ("10/1d4 min", 25, 100),
    ],
)
def test_a_duration_comes_to_rounds(text, low, high):
    amount = duration_in(text)
    assert (amount.low, amount.high) == (low, high)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "min",
        "0",
        "1d4-1",
        "1.5",
        "1 5 min",
        "1h 30m",
        "2 days",
        "999 h",
        "-5",
        "1/2",
        "1/0 min",
        "1/(1d2-1) min",
        "2 1/2 min",
        "1,5 min",
        "1.5d6 min",
    ],
)
def test_other_durations_are_refused(text):
    with pytest.raises(UserError):
        duration_in(text)


def test_its_dice_are_logged_in_a_form_that_comes_to_the_same():
    amount = duration_in("1d4/2+1d6/3 min")
    assert amount.total([3, 2]) == read_amount(amount.text).total([3, 2]) == 21
