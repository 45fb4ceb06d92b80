from math import inf

import pytest

from swimtracker import presets
from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.naming import titling
from swimtracker.players.sight import known_scene
from swimtracker.players.view import player_view
from swimtracker.scripts.read import parse_script
from swimtracker.scripts.runner import play_script
from tests.exports.fights import ORU, SHARK, data, do, end, fight, text
from tests.players.worlds import FISH, everything, nowhere

DIVER = ORU | FISH
WATER = [
    {"name": "Pool", "length": 50},
    {"name": "Tunnel", "length": 100, "roof": True},
    {"name": "Crypt", "length": 60},
]
GHOUL = SHARK | {"name": "Ghoul", "x": 100, "depth": 5}


def known(history):
    return [(each["name"], each["start"], each["length"]) for each in data(history, players=True)["water"]]


def in_sight(history):
    return [token.name for token in player_view(history).tokens]


def test_the_tunnel_sample_keeps_its_secrets():
    history = play_script(parse_script(presets.samples()["tunnel"], "tunnel.toml"))
    assert known(history) == [("Cistern", 0, 10), ("Tunnel", 10, 20)]
    assert nowhere(history, "Air pocket", "Grate", "Crypt", "Giant")
    assert "The rest is unexplored." in text(history, players=True)


@pytest.mark.parametrize(
    ("x", "last", "unknown_from"),
    [
        (0, ("Pool", 0, 50), 50),
        (45, ("Tunnel", 50, 15), 65),
        (135, ("Crypt", 150, 5), 155),
        (160, ("Crypt", 150, 30), 180),
    ],
)
def test_they_know_as_far_as_20_ft_from_where_they_have_been(x, last, unknown_from):
    there = [do("swim", to="ahead", feet=min(20, x - at), force=True) for at in range(0, x, 20)]
    history = fight([DIVER], *there, do("place", "Oru", x=0), water=WATER)
    assert known(history)[-1] == last
    assert player_view(history).unknown == ((unknown_from, inf),)


def test_a_party_that_starts_at_the_far_end_does_not_know_the_near_one():
    history = fight([DIVER | {"x": 160}], do("water", stretch=3, dc=12), water=WATER)
    assert known(history) == [("Tunnel", 140, 10), ("Crypt", 150, 60)]
    assert player_view(history).unknown == ((-inf, 140),)


def test_open_water_is_all_known():
    history = fight([DIVER, GHOUL | {"x": 900}], water=[{"length": 30}, {"name": "Sea", "length": 70}])
    assert (known(history), in_sight(history)) == ([("", 0, 30), ("Sea", 30, 70)], ["Oru", "Ghoul"])


def test_neither_a_hidden_member_nor_a_foe_scouts_for_the_party():
    scout = DIVER | {"name": "Scout", "hidden": True, "x": 160}
    assert known(fight([DIVER, scout, GHOUL], end(3), water=WATER)) == [("Pool", 0, 50)]


def test_the_gm_can_reveal_or_hide_any_stretch():
    creatures = [DIVER, GHOUL | {"x": 200}, SHARK | {"x": 50}]
    revealed = fight(creatures, do("water", stretch=3, revealed=True), water=WATER)
    assert (known(revealed)[-1], in_sight(revealed)) == (("Crypt", 150, 60), ["Oru", "Ghoul", "Shark"])
    assert nowhere(revealed, "Tunnel", "Shown to")
    hidden = fight(creatures, do("water", stretch=2, roof=False, revealed=False), water=WATER)
    assert (known(hidden), in_sight(hidden)) == ([("Pool", 0, 50)], ["Oru"])


def test_a_room_stays_known_when_the_flood_fills_it():
    room = {"name": "Vault", "depth": 9, "rises": 1, "ceiling": 10}
    history = fight([DIVER, GHOUL], end(2), water=[room])
    assert history.state.water[0].roof
    assert in_sight(history) == ["Oru", "Ghoul"]
    assert "The water rises to 10 ft in Vault, and reaches the ceiling." in text(history, players=True)


def test_a_foe_appears_and_is_gone_as_it_swims_in_and_out_of_known_water():
    there_and_back = [end(), do("swim", to="back", feet=60), end(2), do("swim", to="ahead", feet=60)]
    log = text(fight([DIVER, GHOUL], *there_and_back, water=WATER), players=True)
    told = [line for line in log.splitlines() if "Ghoul" in line]
    assert told == ["- Ghoul appears 5 ft down, 40 ft along.", "- Ghoul is gone from the scene."]


def test_a_foe_added_and_then_dragged_into_unknown_water_was_never_there():
    added = [do("add", creature=GHOUL | {"x": 0}), do("place", "Ghoul", x=100)]
    assert everything(fight([DIVER], *added, water=WATER)) == everything(fight([DIVER], water=WATER))


def test_laying_out_unknown_water_anew_tells_nothing():
    one, split = [*WATER[:2], WATER[2]], [{"length": 20}, {"length": 30, "depth": 5}, *WATER[1:]]
    party = [DIVER | {"x": 200}]
    assert everything(fight(party, do("lay_water", water=split), water=one)) == everything(
        fight(party, water=one)
    )


def test_the_names_that_the_tracker_gives_at_the_start_tell_nothing():
    ghouls = [GHOUL | {"name": "Ghoul 1"}, GHOUL | {"name": "Ghoul 2", "x": 5}, SHARK | {"x": 170}]
    history = fight([DIVER, *ghouls], start=False, title="Untitled encounter", water=WATER)
    for step in titling(known_scene(history)):
        history.record(step.do, [apply(history.state, step, Answers())])
    assert (history.state.title, in_sight(history)) == ("Pool: Ghoul", ["Oru", "Ghoul"])
