"""Nothing that the players get may depend on a secret."""

import random
from itertools import islice

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply
from swimtracker.core.model import events as ev
from swimtracker.core.model import steps
from swimtracker.players.names import Numbering
from swimtracker.players.seen_events import seen_events
from swimtracker.players.view import player_view, tokens
from tests.exports.fights import (
    BRANNOC,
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
from tests.players.worlds import any_fight, brawl, cave, everything, nowhere
from tests.table import every_game


def play(history, step):
    history.record(step.do, [apply(history.state, step, Answers())])


def woven(game, plot_seed, secret_seed):
    """A fight whose open events all follow from one seed, and its secrets from another."""
    plot, secret = random.Random(plot_seed), random.Random(secret_seed)
    pf1 = game == "pf1"

    def figures():
        common = {"hp": secret.randint(500, 900), "ac": secret.randint(5, 30), "init": secret.randint(-3, 9)}
        own = (
            {"con": (10, 30), "cmd": (30, 60), "swim": (9, 25), "breath": (50, 900)}
            if pf1
            else {"life": (0, 40)}
        )
        return common | {key: secret.randint(*span) for key, span in own.items()}

    def lurker(number):
        name = f"{secret.choice(['Kraken', 'Aboleth', 'Nixie'])} {number}"
        where = {"x": secret.randint(-500, 500), "depth": secret.randint(0, 30)}
        order = {
            "initiative": secret.choice([25, 17, 12, 7, 1]),
            "side": secret.choice(["foe", "neutral", "party"]),
        }
        return (
            {"name": name, "hidden": True, "swim_speed": 30, "breathes": "both"} | where | order | figures()
        )

    skill = {"swim": 0} if pf1 else {}
    party = [
        {"name": "Oru", "initiative": 20, "hp": 99, "depth": 10} | skill,
        {"name": "Zoë", "initiative": 15, "hp": 99, "in_water": False} | skill,
    ]
    strangers = [
        {"name": name, "side": side, "initiative": initiative + secret.randint(-1, 1), "depth": 10}
        | {
            "swim_speed": secret.randint(20, 60),
            "breathes": "both" if not pf1 else secret.choice(["air", "water"]),
        }
        | figures()
        for name, side, initiative in (("Eel", "foe", 10), ("Diver", "neutral", 4))
    ]
    lurkers = [lurker(number) for number in range(secret.randint(0, 3))]
    creatures = party + strangers
    for each in lurkers:
        creatures.insert(secret.randint(0, len(creatures)), each)

    def unseen_step():
        who = secret.choice([each["name"] for each in strangers + lurkers])
        return secret.choice(
            [
                do("note", text=f"note {secret.random()}"),
                do("effect", who, name=f"curse {secret.random()}", rounds=secret.randint(1, 3)),
                do("heal", who, amount=secret.randint(1, 9), temp=secret.random() < 0.5),
                do("set", who, ac=secret.randint(5, 30), current_hp=secret.randint(300, 400)),
                do("settings", safe_chance=secret.randint(50, 99)),
            ]
        )

    def turn_of(name):
        check = [plot.randint(2, 19)]
        if name == "Oru":
            return [do("swim", to=plot.choice(["down", "ahead", "air"]), rolls=check if pf1 else [])]
        if name == "Zoë" and pf1:
            return [do("pierce", target="Eel", rolls=check)]
        if name == "Zoë":
            return [do("move", to="ahead")]
        open_deeds = [
            do("swim", to=plot.choice(["ahead", "back"]), feet=10),
            do("act", text=f"bites for {secret.randint(1, 99)}"),
            do("damage", name, amount=secret.randint(1, 9)),
            do("damage", "Oru", amount=plot.randint(1, 5)),
        ]
        return [plot.choice(open_deeds)]

    told = []
    order = sorted(creatures, key=lambda each: (-each["initiative"], -each.get("init", 0)))
    for _ in range(plot.randint(1, 6)):
        for each in order:
            if each in lurkers:
                told += [do("swim", to=secret.choice(["up", "down", "ahead"])), end()]
            else:
                told += [*turn_of(each["name"]), end()]
            told += [unseen_step() for _ in range(secret.randint(0, 2))]
    # The fight stops in Oru's turn, once whoever lurks before it is done.
    told += [end() for each in lurkers if each["initiative"] > 20]
    return fight(creatures, *told, rules=game, seed=plot_seed, water=[{"depth": 90}])


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.sampled_from(["pf1", "newera"]), *[st.integers(0, 2**30)] * 2)
def test_changing_any_secret_changes_nothing_for_the_players(game, plot, secrets):
    one, other = woven(game, plot, secrets), woven(game, plot, secrets + 1)
    assert text(one) != text(other)
    assert everything(one) == everything(other)


@settings(derandomize=True, max_examples=40, deadline=None)
@given(st.sampled_from(["pf1", "newera"]), *[st.integers(0, 2**30)] * 2)
def test_changing_unknown_water_or_a_foe_in_it_changes_nothing_for_the_players(game, plot, secrets):
    one, other = cave(game, plot, secrets), cave(game, plot, secrets + 1)
    assert text(one) != text(other)
    assert everything(one) == everything(other)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(*[st.integers(0, 2**30)] * 2)
def test_no_figure_of_a_foe_reaches_the_players_through_attacks_grips_or_saves(plot, secrets):
    one, other = brawl(plot, secrets), brawl(plot, secrets + 1)
    assert text(one) != text(other)
    assert everything(one) == everything(other)


@pytest.mark.parametrize("seed", range(8))
@every_game
def test_in_any_fight_the_log_ends_where_the_window_stands_and_has_no_figure_of_a_stranger(game, seed):
    for history in islice(any_fight(game, seed), 0, None, 5):
        present, numbering = {}, Numbering()
        for event in seen_events(history, numbering):
            assert not event.gm_only
            if isinstance(event, ev.Added | ev.Corrected):
                present[event.who.id] = event.who.name
            assert all(each.id in present for each in (event.who, event.other) if each)
            if isinstance(event, ev.Removed):
                del present[event.who.id]
            if isinstance(event, ev.Checked | ev.Damaged | ev.Healed | ev.BreathHeld | ev.EffectBegan):
                assert event.who.side == "party"
        assert sorted(present.values()) == sorted(
            each.name for each in player_view(history, numbering).tokens
        )


def test_a_corrected_roll_leaves_no_trace():
    def bitten(*rolls):
        return do("attack", target="Tamsin", grab=False, rolls=rolls), end(), do("act")

    fudged = fight([CROCODILE, TAMSIN], *bitten(19, 8), do("amend", step=1, rolls=[2]))
    assert "corrected" in text(fudged)
    assert everything(fudged) == everything(fight([CROCODILE, TAMSIN], *bitten(2)))


def test_the_gm_has_every_token_and_the_players_only_the_partys_figures():
    history = fight([KRAKEN, ORU | {"depth": 5}, SHARK], do("effect", "Oru", name="shaken"))
    assert [(each.key, each.hidden, each.vitals.hp) for each in tokens(history.state)] == [
        (2, False, 22), (1, True, 40), (3, False, 40)
    ]  # fmt: skip
    view = player_view(history)
    oru, shark = view.tokens
    assert (view.turn, oru.key, oru.colour, shark.vitals) == ("Oru", "Oru", 0, None)
    assert (oru.vitals.air, oru.vitals.danger, oru.vitals.effects) == (24, "holding", ("shaken",))


@pytest.mark.parametrize("initiative", [30, 17, 1])
def test_while_a_hidden_creature_has_the_turn_all_is_as_it_would_be_without_it(initiative):
    scene = {"water": [{"depth": 3, "rises": 1}]}
    shaken = steps.AddEffect(who=1, name="shaken", rounds=1)
    history, without = (
        fight([ORU, SHARK, KRAKEN | {"initiative": initiative}], **scene),
        fight([ORU, SHARK], **scene),
    )
    for turn in range(9):
        assert everything(history) == everything(without)
        if not history.state.current.hidden:
            for each in (history, without) if turn < 2 else ():
                play(each, shaken)
            play(without, steps.End())
        play(history, steps.End())


def test_the_rounds_of_a_fast_forward_show_though_a_hidden_creature_is_first():
    history = fight([ORU, KRAKEN | {"initiative": 30}])
    assert (player_view(history).round, player_view(history).turn) == (1, "Oru")
    play(history, steps.End(times=14))
    assert history.state.current.name == "Kraken"
    assert (player_view(history).round, player_view(history).turn) == (8, "Oru")


def test_what_a_hidden_creature_does_to_the_party_shows_at_once():
    history = fight(
        [ORU, KRAKEN, SHARK], end(), do("damage", "Oru", amount=9), do("attach", "Oru", to="Kraken")
    )
    oru, _ = player_view(history).tokens
    assert (oru.vitals.hp, oru.depth, oru.holder, oru.gripped) == (13, 25, None, False)


def test_a_log_made_in_a_hidden_turn_has_what_befell_the_party_and_no_gap():
    for initiative, turns, next_up in ((17, 1, (1, "Shark")), (1, 2, (2, "Oru"))):
        history = fight(
            [ORU, SHARK, KRAKEN | {"initiative": initiative}], end(turns), do("damage", "Oru", amount=9)
        )
        found = data(history, players=True)
        assert (found["round"], found["turn"]) == next_up
        assert found["creatures"][0]["hp"] == 13


def test_rounds_that_only_the_hidden_play_are_not_counted():
    killed = do("damage", "Oru", amount=99)
    assert handouts(fight([ORU, KRAKEN], killed, end(9))) == handouts(fight([ORU], killed))


def test_being_dragged_by_the_unseen_reads_as_being_moved():
    diver = ORU | {"breathes": "both", "swim_speed": 30}
    dragged = [do("attach", "Oru", to="Kraken"), do("swim", to="ahead", feet=20), end()]
    placed = [do("place", "Oru", depth=25), do("place", "Oru", x=20)]
    history = fight([diver, KRAKEN, SHARK], end(), *dragged)
    assert everything(history) == everything(fight([diver, SHARK], end(), *placed))
    assert "Oru is now 25 ft down, 20 ft along." in text(history, players=True)


def test_swimming_toward_the_unseen_is_just_swimming():
    toward = fight([ORU, KRAKEN], do("swim", target="Kraken"))
    assert everything(toward) == everything(fight([ORU], do("swim", to="down")))


@pytest.mark.parametrize(
    "story",
    [
        [do("grab", target="Kraken"), do("release")],
        [do("aid", target="Kraken")],
        [do("grab", target="Kraken"), end(2), do("swim", to="ahead", rolls=[12])],
        [end(), do("aid", target="Oru"), end(), do("swim", to="ahead")],
        [do("delay", after="Kraken"), end()],
        [do("act", "Kraken", force=True)],
        [
            do("act", text="stabs at the KRAKEN's eye"),
            do("effect", "Oru", name="kraken ink", swim=-1),
            end(2),
        ],
    ],
)
def test_dealings_with_the_unseen_leave_no_trace_of_it(story):
    history = fight([ORU, KRAKEN | {"depth": 0}], *story)
    assert "Kraken" in text(history)
    assert nowhere(history, "kraken", "towing", "aid +", "'aided'", "s ruling")


def test_a_title_or_a_stretch_that_names_the_unseen_is_withheld():
    names = {"title": "Krakens!", "water": [{"name": "The kraken's lair"}]}
    assert nowhere(fight([ORU, KRAKEN | {"name": "Kraken 2"}], do("water", current=5), **names), "kraken")
    one_in_sight = fight([ORU, SHARK | {"name": "Kraken 1"}, KRAKEN | {"name": "Kraken 2"}], **names)
    assert player_view(one_in_sight).title == "Krakens!"


def test_a_reveal_tells_nothing_of_what_came_before():
    added_hidden = [end(), do("swim", to="up", feet=5), do("damage", "Kraken", amount=3), end()]
    revealed = fight([KRAKEN, ORU], *added_hidden, do("set", "Kraken", hidden=False, name="Shape", depth=10))
    added = fight([ORU], end(), do("add", creature=KRAKEN | {"name": "Shape", "hidden": False, "depth": 10}))
    assert everything(revealed) == everything(added)
    assert "Shape appears 10 ft down." in text(revealed, players=True)


def test_what_was_seen_before_a_hiding_stays_and_a_return_is_a_stranger():
    before = [end(), do("swim", to="down", feet=5), end()]
    back = [do("set", "Shark", hidden=True), do("set", "Shark", name="Eel", hidden=False)]
    other = [do("remove", "Shark"), do("add", creature=SHARK | {"name": "Eel", "depth": 5})]
    history = fight([ORU, SHARK], *before, *back)
    assert everything(history) == everything(fight([ORU, SHARK], *before, *other))
    assert "Shark swims down to 5 ft." in text(history, players=True)


@pytest.mark.parametrize("start", [[], [do("start")]])
def test_one_hidden_before_anything_happened_was_never_there(start):
    history = fight([ORU, KRAKEN | {"hidden": False}], do("set", "Kraken", hidden=True), *start, end(2))
    assert handouts(history) == handouts(fight([ORU], end()))


def test_a_foe_entered_as_party_by_mistake_keeps_its_figures():
    mistaken = BRANNOC | {"hp": 777, "depth": 5}
    history = fight(
        [ORU, mistaken], end(2), do("damage", "Brannoc", amount=111), do("set", "Brannoc", side="foe")
    )
    assert nowhere(history, "777", "666", "111", "Brannoc holds")


@pytest.mark.parametrize("side", ["foe", "neutral"])
def test_a_strangers_status_tells_no_hit_points(side):
    def after(amount):
        return everything(fight([ORU, SHARK | {"side": side}], do("damage", "Shark", amount=amount)))

    assert after(1) == after(40)  # disabled
    assert after(41) == after(49) != after(1)
    assert after(41)[0].tokens[1].status == "unconscious"


def test_a_strangers_checks_and_breath_are_not_told():
    def sailor(**figures):
        return everything(
            fight([ORU, BRANNOC | {"side": "foe", "depth": 5} | figures], end(8), settings=at_ease)
        )

    at_ease = {"threatened": False}
    assert sailor(swim=2, air=9) == sailor(swim=15, con=18)


def test_the_partys_own_rolls_are_all_there():
    history = fight([BRANNOC, KRAKEN | {"initiative": 1}], do("swim", to="down", rolls=[12]))
    assert "Brannoc: Swim 12 − 1 = 11 against DC 10" in text(history, players=True)
