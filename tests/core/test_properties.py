"""What holds after any step at all. Anything but a `Refusal` would already escape from `random_fight`."""

from collections import Counter
from functools import cache

import pytest
from msgspec import Struct, msgpack
from msgspec.structs import asdict, replace

from swimtracker.core import options, queries
from swimtracker.core.dice import Answers
from swimtracker.core.engine import apply, steps_of
from swimtracker.core.model.events import (
    Checked,
    Damaged,
    GameEvent,
    Overruled,
    RoundBegan,
    StatusChanged,
    TurnEnded,
)
from swimtracker.core.model.figures import Figure
from swimtracker.core.refusal import Refusal
from swimtracker.history.timeline import History
from swimtracker.rules import ruleset
from tests.fights import BETWEEN_FIGHTS, WEIGHTS, highest, lowest, random_fight
from tests.table import every_game

pytestmark = every_game
SHUFFLING = {
    "end": 40,
    "set": 20,
    "reorder": 15,
    "delay": 15,
    "add": 10,
    "remove": 5,
    "damage": 10,
    "heal": 5,
}
WRESTLING = {"end": 30, "grapple": 40, "attack": 30, "attach": 10, "escape": 5}


@cache
def fights(game):
    mixed = [list(random_fight(game, seed)) for seed in range(150)]
    mixed += [list(random_fight(game, seed, weights=WRESTLING)) for seed in range(200, 230)]
    mixed += [list(random_fight(game, -seed, weights=SHUFFLING)) for seed in range(1, 41)]
    missing = declared(game).difference(*map(reached, mixed))
    for seed in range(1000, 2000):  # so that reaching the rarest is no matter of luck
        if not missing:
            break
        fight = list(random_fight(game, seed, weights=WRESTLING if seed % 2 else WEIGHTS))
        if found := missing & reached(fight):
            mixed, missing = [*mixed, fight], missing - found
    return mixed


def declared(game):
    """Its steps, events and statuses, but for those that only come between fights."""
    rules = ruleset(game)
    kinds = {
        "step": set(steps_of(rules)) - BETWEEN_FIGHTS,
        "event": set(rules.events) - {"uses-back", "use-back", "less-exhausted"},
    }
    return {(kind, name) for kind, names in (kinds | {"status": rules.statuses}).items() for name in names}


def reached(fight):
    events = [event for each in fight for event in each.events]
    return {
        *(("step", each.step.do) for each in fight if not each.refusal),
        *(("event", event.what) for event in events if isinstance(event, GameEvent)),
        *(("status", event.new) for event in events if isinstance(event, StatusChanged)),
    }


def attempts(game):
    return [attempt for fight in fights(game) for attempt in fight]


def creatures(game):
    return [(each.after, creature) for each in attempts(game) for creature in each.after.creatures]


def within(value):
    """Every struct in a value, however deep."""
    if isinstance(value, Struct):
        yield value
        value = tuple(asdict(value).values())
    if isinstance(value, tuple | list):
        for each in value:
            yield from within(each)


def picture_of(state):
    """All that it holds, as bytes, which no later step can change."""
    return msgpack.encode(replace(state, rules=state.rules.name))


def test_the_fights_reach_every_step_and_only_what_the_game_declares(game):
    taken = [each for each in attempts(game) if not each.refusal]
    assert reached(taken) == declared(game)
    events = [event for each in taken for event in each.events]
    rules = ruleset(game)
    assert {event.check for event in events if isinstance(event, Checked)} <= set(rules.checks)
    assert {event.cause for event in events if isinstance(event, Damaged)} <= set(rules.causes)
    assert len(taken) < 0.9 * len(attempts(game))


def test_a_step_leaves_the_old_state_alone_and_plays_the_same_again(game):
    for before, step, after, events, refusal, rolls, _ in attempts(game)[::7]:
        picture = picture_of(before)
        if refusal:
            with pytest.raises(Refusal) as again:
                apply(before, step, Answers(rolls))
            assert str(again.value) == str(refusal)
        else:
            again = apply(before, step, Answers(rolls))
            assert (again.state, again.events) == (after, events)
        assert picture_of(before) == picture


def test_undo_restores_each_state_exactly_and_redo_returns(game):
    for fight in fights(game)[:10]:
        taken = [each for each in fight if not each.refusal]
        pictures = [(repr(each.before), repr(each.after)) for each in taken]
        history = History(taken[0].before)
        for each in taken:
            history.record(each.step.do, [apply(history.state, each.step, Answers(each.rolls))])
        for before, _ in reversed(pictures):
            assert history.undo() and repr(history.state) == before
        for _, after in pictures:
            assert history.redo() and repr(history.state) == after


def test_nobody_has_two_ends_of_turn_in_a_round(game):
    for fight in fights(game):
        ends = Counter((e.round, e.who.id) for each in fight for e in each.events if isinstance(e, TurnEnded))
        assert set(ends.values()) <= {1}


def test_nobody_who_lives_through_a_round_loses_its_end_of_turn(game):
    rounds = 0
    for fight in fights(game):
        owed = set()
        for each in fight:
            living = {one.id for one in each.after.creatures if queries.alive(each.after, one)}
            owed &= living
            for event in each.events:
                if isinstance(event, TurnEnded) or event.rule == "dropped":  # that one acts next round
                    owed.discard(event.who.id)
                elif isinstance(event, RoundBegan):
                    assert not owed
                    owed, rounds = set(living), rounds + 1
    assert rounds > 500


def test_there_is_a_turn_exactly_when_somebody_is_alive(game):
    for state in (each.after for each in attempts(game) if each.after.started):
        assert (state.current is not None) == any(queries.alive(state, each) for each in state.creatures)
        assert state.turn not in state.done or state.interrupted


def test_the_order_goes_by_initiative(game):
    for state in (each.after for each in attempts(game) if each.after.started):
        totals = [creature.initiative for creature in state.creatures]
        assert totals == sorted(totals, reverse=True)


def test_air_stays_between_none_and_full(game):
    for state, creature in creatures(game):
        assert 0 <= creature.air <= state.rules.breath.most(state, creature)


def test_whoever_can_breathe_has_full_lungs(game):
    for state, creature in creatures(game):
        if queries.alive(state, creature) and queries.can_breathe(state, creature):
            gauge = state.rules.breath.gauge(creature)
            assert (creature.air, gauge.value) == (state.rules.breath.full(state, creature), gauge.fresh)
            assert not queries.status_kind(state, creature).breathless


def test_nobody_is_below_the_bottom_or_above_full_hit_points(game):
    for state, creature in creatures(game):
        assert 0 <= creature.depth <= (queries.stretch_of(state, creature).depth if creature.in_water else 0)
        assert creature.current_hp <= creature.full_hp


def test_the_carried_are_where_their_carrier_is_and_carry_nobody(game):
    loads = [(state, creature) for state, creature in creatures(game) if creature.is_carried]
    assert len(loads) > 100
    for state, load in loads:
        carrier = state.creature(load.holder)
        assert (load.spot, carrier.is_carried) == (carrier.spot, False)
        assert load.is_gripped or [each for each in state.held_by(carrier) if each.is_carried] == [load]


def test_every_rule_that_is_named_is_in_the_rulebook(game):
    named = set()
    for each in attempts(game):
        reminders = [each.after.rules.sheet.reminders(each.after, one) for one in each.after.creatures[:1]]
        found = within([each.events, each.requests, reminders])
        named |= {struct.rule for struct in found if hasattr(struct, "rule")}
        if each.refusal and each.refusal.rule:
            named.add(each.refusal.rule)
    assert len(named) > 15
    assert named <= set(ruleset(game).rulebook)


def test_every_figure_is_what_its_parts_say(game):
    for figure in within([each.events for each in attempts(game)[::3]]):
        if isinstance(figure, Figure):
            values = [part.value for part in figure.parts]
            assert figure.total == (values[-1] if figure.chain else sum(values))


def test_force_sets_aside_the_very_refusal_that_offered_it(game):
    overruled = 0
    for each in attempts(game):
        if each.refusal and each.refusal.forceable:
            try:
                events = apply(each.before, replace(each.step, force=True), Answers((), lowest)).events
            except Refusal as second:
                assert not second.forceable
                continue
            assert str(each.refusal) in [event.reason for event in events if isinstance(event, Overruled)]
            overruled += 1
    assert overruled > 100


def test_force_changes_nothing_in_a_legal_step(game):
    for each in attempts(game)[::3]:
        if not each.refusal and not each.step.force:
            forced = apply(each.before, replace(each.step, force=True), Answers(each.rolls))
            assert (forced.state, forced.events) == (each.after, each.events)


def test_an_offered_action_can_be_taken_and_asks_for_the_checks_it_showed(game):
    for state in (each.after for each in attempts(game)[::25]):
        for option in options.options(state):
            if not (option.refusal or option.offer.ask or option.offer.note or option.offer.line):
                events = apply(state, option.step, Answers((), highest)).events
                # An offer doesn't show the confirmation of a critical hit, which the highest dice call for.
                own = [each for each in events if isinstance(each, Checked) and each.who.id == state.turn]
                made = [each.dc for each in own if each.check != "confirm"]
                if not any(dc.parts[0].rule == "contest" for dc in made):  # there the other's die sets it
                    assert made == [check.dc for check in option.checks][: len(made)]


def test_each_roll_is_kept_with_the_event_that_shows_it(game):
    rolls = 0
    for each in attempts(game)[::2]:
        if each.rolls and not each.refusal:
            result = apply(each.before, each.step, Answers(each.rolls))
            (played,) = result.played
            assert (played.step, [roll.answer for roll in played.rolls]) == (each.step, each.rolls)
            for roll in played.rolls:
                # Damage may first stop a regeneration.
                event = next(each for each in result.events[roll.event :] if each.rule != "resistance")
                assert roll.purpose in ("bonus", getattr(event, "check", roll.purpose))
                assert roll.who in {each.id if each else 0 for each in (event.who, event.other)}
                rolls += 1
    assert rolls > 200


def test_the_party_has_visited_where_it_stands(game):
    for state, creature in creatures(game):
        if state.started and creature.side == "party" and not creature.hidden:
            assert any(start <= creature.x <= end for start, end in state.visited)
