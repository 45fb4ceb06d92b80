"""Each event names the one that caused it."""

from swimtracker.core.model.events import Acted, Checked, consequences, without_gaps
from tests.fights import random_fight
from tests.monsters import crocodile
from tests.table import every_game, fish, pathfinder


def bite_and_grab():
    return (
        pathfinder(Croc=crocodile(), Ada=fish(ac=10, hp=40, x=5)).do("attack", 15, 3, 15, target="Ada").events
    )


def causes(events):
    return [
        (type(each).__name__, each.caused_by and at - each.caused_by + 1) for at, each in enumerate(events)
    ]


def test_a_grab_is_caused_by_its_hit_and_that_by_the_action():
    assert causes(bite_and_grab()) == [
        ("Acted", 0), ("Checked", 1), ("Damaged", 2), ("Checked", 2), ("HoldBegan", 4), ("Moved", 5),
    ]  # fmt: skip


def test_leaving_events_out_keeps_the_causes_of_the_others():
    events = bite_and_grab()
    assert causes(without_gaps([None if at == 2 else each for at, each in enumerate(events)]))[2] == (
        "Checked",
        2,
    )
    assert without_gaps([None, None, events[2]])[0].caused_by == 0


@every_game
def test_every_cause_is_in_the_same_step_and_its_consequences_follow_it_unbroken(game):
    caused = 0
    for attempt in (each for seed in range(10) for each in random_fight(game, seed)):
        for at, event in enumerate(attempt.events):
            if event.caused_by:
                caused += isinstance(attempt.events[at - event.caused_by], Acted | Checked)
                assert (
                    0
                    < event.caused_by
                    <= at
                    <= at - event.caused_by + len(consequences(attempt.events, at - event.caused_by))
                )
    assert caused > 20
