"""The less direct ways in which the players could learn of a secret, and what they must still be told."""

import pytest

from swimtracker import presets
from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply, steps_of
from swimtracker.core.model.steps import PlaceAt
from swimtracker.players.view import player_view, players_title
from swimtracker.scripts.read import parse_script
from swimtracker.scripts.runner import play_script
from swimtracker.storage.document import read_history, write_new
from tests.exports.fights import (
    BITE,
    CROCODILE,
    KRAKEN,
    ORU,
    SHARK,
    TAMSIN,
    data,
    do,
    end,
    fight,
    handouts,
    text,
)
from tests.players.worlds import FISH, everything, nowhere

DIVER = ORU | FISH | {"depth": 5}
CAVE = [
    {"name": "Pool", "length": 30},
    {"name": "Tunnel", "length": 200, "roof": True},
    {"name": "Old crypt"},
]
SMUGGLER = {"name": "Smuggler", "side": "foe", "initiative": 25, "hidden": True, "in_water": False, "x": 30}


def take(history, *steps):
    """As one thing to undo, as the window does."""
    results, state = [], history.state
    for step in steps:
        results.append(apply(state, step, Answers()))
        state = results[-1].state
    history.record(steps[0].do, results)


def sharks(*xs):
    return [SHARK | {"name": f"Shark {number}", "x": x, "depth": 5} for number, x in enumerate(xs, 1)]


def test_a_lone_number_one_tells_of_no_second():
    story = [end(), do("swim", to="ahead", feet=5), end()]
    one, two = sharks(0, 100)
    assert (
        everything(fight([DIVER, one, two], *story, water=CAVE))[::2]
        == everything(fight([DIVER, one | {"name": "Shark"}], *story, water=CAVE))[::2]
    )


def test_the_log_keeps_the_number_of_one_whose_fellow_has_left():
    history = fight([DIVER, *sharks(0, 5)], end(), do("remove", "Shark 2"))
    assert [each["name"] for each in data(history, players=True)["creatures"]] == ["Oru", "Shark 1"]


@pytest.mark.parametrize("then", [[], [PlaceAt(who=1, x=65)]])
def test_the_party_meets_those_of_a_kind_in_the_order_of_their_numbers(then):
    def explored(*xs):
        history = fight([DIVER, *sharks(*xs)], water=CAVE)
        take(history, PlaceAt(who=1, x=60), *then)
        return history

    assert handouts(explored(0, 200, 70)) == handouts(explored(0, 70, 200))
    assert "Shark 2 appears 5 ft down, 70 ft along." in text(explored(0, 200, 70), players=True)


def test_one_that_the_players_have_met_keeps_its_number():
    history = fight(
        [DIVER, *sharks(0, 5)], end(), *(do("place", f"Shark {n}", x=100) for n in (1, 2)), water=CAVE
    )
    take(history, PlaceAt(who=3, x=0))
    assert [each["name"] for each in data(history, players=True)["creatures"]] == ["Oru", "Shark 2"]


def test_a_rope_from_the_unseen_shows_only_once_they_are_seen():
    roped = [do("rope", target="Oru"), end(2), do("haul", target="Oru", rolls=[20])]
    swimmer = ORU | {"swim_speed": 30}
    history = fight([SMUGGLER, swimmer], *roped)
    assert everything(history) == everything(fight([swimmer], end(), do("place", "Oru", x=10)))
    assert nowhere(fight([SMUGGLER, swimmer], *roped, do("unrope", "Oru")), "off the rope")
    revealed = fight([SMUGGLER, swimmer], *roped, do("set", "Smuggler", hidden=False))
    assert [each.rope for each in player_view(revealed).tokens] == [None, 30]


def test_only_the_party_knows_where_a_rope_into_unknown_water_leads():
    view = player_view(fight([DIVER | {"rope": 150}, SHARK | {"rope": 150}], water=CAVE))
    assert [each.rope for each in view.tokens] == [150, None]


def test_a_title_that_names_a_place_waits_until_the_party_finds_it():
    def title(x):
        return players_title(fight([DIVER], do("place", "Oru", x=x), title="Into the crypt", water=CAVE))

    assert (title(100), title(215)) == ("Encounter", "Into the crypt")


def test_one_who_is_dragged_through_a_tunnel_has_seen_all_the_way():
    gripped = [do("attach", "Oru", to="Shark"), end()]
    dragged = fight([DIVER, SHARK], *gripped, do("swim", to="ahead", feet=120), water=CAVE)
    assert [start for start, _ in player_view(dragged).unknown] == [140]
    snatched = fight([DIVER, SHARK | {"x": 120}], *gripped, water=CAVE)
    assert player_view(snatched).unknown[0] == (30, 100)


@pytest.mark.parametrize(
    ("name", "seen_as"), [("+3 trident", "trident"), ("bite (poison DC 17)", "bite"), ("sting DC 17", None)]
)
def test_the_name_of_a_foes_attack_tells_no_figure(name, seen_as):
    armed = CROCODILE | {"attacks": [BITE | {"name": name}]}
    history = fight([armed, TAMSIN], do("attack", target="Tamsin", rolls=[2]))
    assert data(history, players=True)["checks"][0].get("with") == seen_as
    assert nowhere(history, "+3", "DC 17")


def test_a_foes_attack_on_the_unseen_reads_as_any_action():
    prey = KRAKEN | {"depth": 0, "ac": 30, "initiative": 1}
    pounce = do("attack", "Crocodile", target="Kraken", opportunity=True, rolls=[2])
    assert handouts(fight([CROCODILE, prey], pounce)) == handouts(fight([CROCODILE], do("act")))


def test_a_spell_cast_in_an_unseen_grip_tells_of_no_grip():
    caster = DIVER | {"concentration": 30}
    held = fight([caster, KRAKEN | {"depth": 5}], do("attach", "Oru", to="Kraken"), do("cast", level=1))
    assert "Concentration" in text(held)
    assert handouts(held) == handouts(fight([caster], do("cast", level=1)))


def test_the_party_gets_the_figures_of_checks_that_only_the_water_sets():
    diver = ORU | {"depth": 120, "concentration": 3, "fort": 4}
    rolls = [do("cast", level=2, rolls=[11]), end(9), end(rolls=[12])]
    log = text(fight([diver], *rolls, water=[{"depth": 200}]), players=True)
    assert "Concentration 11 + 3 = 14 against DC 17 (without air 15, spell level +2)" in log
    assert "Fortitude 12 + 4 = 16 against DC 15 (pressure)" in log


def test_a_name_is_no_secret_again_when_one_that_they_have_watched_swims_off():
    story = [end(), do("act"), do("swim", to="ahead", feet=60), do("effect", "Oru", name="shark bite")]
    history = fight([DIVER, SHARK], *story, title="Shark!", water=CAVE)
    view = player_view(history)
    assert (view.title, [each.vitals.effects for each in view.tokens]) == ("Shark!", [("shark bite",)])
    assert "Oru gains “shark bite”." in text(history, players=True)


@pytest.mark.parametrize("name", presets.samples())
def test_each_sample_has_a_title_that_the_players_may_see(name):
    history = play_script(parse_script(presets.samples()[name], f"{name}.toml"))
    assert player_view(history).title == history.state.title


def test_a_rewind_takes_back_all_that_the_players_had_learned():
    def cave():
        return fight([DIVER, SHARK | {"x": 220}], title="Shark crypt", water=CAVE)

    history = cave()
    start = history.head.id
    take(history, PlaceAt(who=1, x=215))
    take(history, steps_of(history.state.rules)["act"](who=2, force=True))
    assert player_view(history).title == "Shark crypt"
    history.rewind(start)
    assert everything(history) == everything(cave())


@pytest.mark.parametrize(
    "later",
    [
        [],
        [do("remove", "Eel")],
        [do("set", "Eel", hidden=True)],
        [do("set", "Eel", hidden=True), do("place", "Eel", depth=0)],
        [do("place", "Eel", x=200)],
    ],
    ids=["stays", "removed", "hidden", "comes up hidden", "goes out of sight"],
)
def test_one_that_only_lurked_is_in_no_log_whatever_became_of_it(later):
    eel = SHARK | {"name": "Eel", "depth": 5, "x": 20}
    lurked = fight([DIVER, eel], end(2), do("act"), *later, water=CAVE)
    assert "Eel" in text(lurked, players=True)
    assert handouts(lurked, lurkers=False) == handouts(fight([DIVER], end(), do("act"), water=CAVE))


def test_a_saved_fight_keeps_its_secrets_without_keeping_its_events_in_memory(tmp_path):
    played = fight([DIVER, KRAKEN], do("remove", "Kraken"), do("act"), end(), title="The kraken's lair")
    write_new(played, tmp_path / "fight.swim")
    opened = read_history(tmp_path / "fight.swim")
    assert player_view(opened) == player_view(played) and player_view(opened).title == "Encounter"
    assert not any("events" in vars(entry) for entry in opened.entries)
