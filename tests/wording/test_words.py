import pytest

from swimtracker.core.model.figures import Part, add_up, chain
from swimtracker.core.model.water import Stretch
from swimtracker.rules import ruleset
from swimtracker.wording import words

PF1, NEWERA = ruleset("pf1"), ruleset("newera")


def test_signs_are_real():
    assert [words.signed(n) for n in (-4, 0, 3)] == ["−4", "+0", "+3"]


def test_where():
    water = (Stretch(length=10, deck=1), Stretch(length=10), Stretch(length=10, deck=3), Stretch())
    places = [("under", 15, 15), ("under", 15, 0), ("surface", 25, 0), ("wading", 0, 0), ("land", 0, 0)]
    assert [words.where(water, *each) for each in [*places, ("land", 25, 0)]] == [
        "under 15 ft", "under the roof", "surface", "wading", "on land", "on deck"
    ]  # fmt: skip


def test_clock():
    assert [words.clock(round) for round in (0, 7, 10, 600, 611)] == [
        "0:00",
        "0:42",
        "1:00",
        "1:00:00",
        "1:01:06",
    ]


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0 %"), (1e-9, "<1 %"), (0.614, "61 %"), (0.996, ">99 %"), (1, "100 %")]
)
def test_percent_never_promises_or_dooms(chance, shown):
    assert words.percent(chance) == shown


def test_parts():
    modifier = add_up(Part("Strength", 3, "skill"), Part("towing", -4, "towing"))
    assert words.parts(modifier) == "Strength +3, towing −4"
    dc = add_up(Part("rough water", 15, "water-dc"), Part("height", 10, "dive"))
    assert words.parts(dc, base=True) == "rough water 15, height +10"
    assert (
        words.parts(chain(Part("speed", 30, "sheet"), Part("half", 15, "wading"))) == "speed: 30 → half: 15"
    )


def test_each_game_has_its_own_words():
    channel = Stretch(name="Channel", conditions="rough", current=10)
    assert words.describe_stretch(PF1, channel) == "Channel: rough, DC 15, current 10"
    assert words.describe_stretch(NEWERA, channel) == "Channel: rough, difficulty 15, current 10"
    assert [words.check_name(rules, "dive") for rules in (PF1, NEWERA)] == ["Cliff dive", "Dive"]
