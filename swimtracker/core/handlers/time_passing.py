"""Time passing outside a fight, and rest. Rounds in which anything happens are played; the others skipped."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import accumulate

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.carry_over import before_the_start, with_lasting_of
from swimtracker.core.handlers import roster, turns
from swimtracker.core.handlers.movement import relocate
from swimtracker.core.handlers.order import now
from swimtracker.core.model.effects import Rank
from swimtracker.core.model.events import RoundBegan, TimePassed, TurnEnded, ref
from swimtracker.core.model.state import Creature, Encounter, Spot, new_encounter
from swimtracker.core.model.steps import PassTime, Rest
from swimtracker.core.model.water import spans
from swimtracker.core.play import AnyPlay, settled
from swimtracker.core.recovery import REST_ROUNDS, ROUNDS_IN_AN_HOUR
from swimtracker.core.refusal import Refusal

MOST_TURNS_PLAYED = 5000
MOST_ROUNDS_IN_VAIN = 200  # of rolls that change nothing, as against an aura that is always there
_TIMEKEEPING = RoundBegan | TurnEnded


def pass_time(play: AnyPlay, step: PassTime) -> None:
    with _passing(play, TimePassed(rule="time", rounds=step.rounds), is_ashore=step.ashore):
        pass


def rest(play: AnyPlay, step: Rest) -> None:
    """Only the party rests. For the others, the time passes."""
    recovery = play.rules.recovery
    if step.kind not in recovery.rests:
        raise Refusal(f"{play.rules.title} has no {step.kind} rest.", "rest", code="no-such-rest")
    if not _living(play, lambda each: each.side == "party"):
        raise Refusal("There is nobody in the party to rest.", "rest", code="no-party")
    event = TimePassed(rule="rest", rounds=REST_ROUNDS[step.kind], rest=step.kind)
    with _passing(play, event, is_ashore=step.ashore):
        for id in _living(play, lambda each: each.side == "party"):
            recovery.rest(play, id, step.kind)


@contextmanager
def _passing(play: AnyPlay, event: TimePassed, *, is_ashore: bool) -> Iterator[None]:
    """What is done within comes at the end of that time."""
    with (_in_the_scene if play.state.started else _on_the_way)(play, is_ashore):
        play.emit(event)
        into_the_hour = (play.state.round - 1) % ROUNDS_IN_AN_HOUR
        _play_rounds(play, event.rounds)
        if hours := (into_the_hour + event.rounds) // ROUNDS_IN_AN_HOUR:
            for id in _living(play, lambda each: True):
                play.rules.recovery.after_hours(play, id, hours)
        yield


def _living(play: AnyPlay, wanted: Callable[[Creature], bool]) -> list[int]:
    return [each.id for each in play.state.creatures if wanted(each) and queries.alive(play.state, each)]


def _lives_on_land(creature: Creature) -> bool:
    return creature.breathes != "water"


@contextmanager
def _in_the_scene(play: AnyPlay, is_ashore: bool) -> Iterator[None]:
    for id in _living(play, lambda each: each.side == "party"):
        if is_ashore and play[id].in_water and _lives_on_land(play[id]):
            play.let_go(id)
            relocate(play, id, _nearest_ground(play.state, play[id]), "placed", "time")
    if swimmer := next((each for each in queries.party(play.state) if _must_swim(play.state, each)), None):
        play.forbid(
            f'{swimmer.name} is still swimming. Add "ashore" to bring the party out of the water first.',
            "time",
            code="swimming",
        )
    yield


def _nearest_ground(state: Encounter, creature: Creature) -> Spot:
    """Where the water has no deck or bank, there is land beside all of it."""
    decks = [(start, end) for start, end, stretch in spans(state.water) if stretch.deck is not None]
    nearest = (int(max(start, min(creature.x, end))) for start, end in decks)
    x = min(nearest, key=lambda each: abs(each - creature.x), default=creature.x)
    return replace(creature.spot_at(0, in_water=False), x=x)


def _must_swim(state: Encounter, creature: Creature) -> bool:
    is_at_ease = queries.swim_speed(creature) or creature.has("floats")
    return queries.alive(state, creature) and queries.swimming(state, creature) and not is_at_ease


@contextmanager
def _on_the_way(play: AnyPlay, is_ashore: bool) -> Iterator[None]:
    """Before the start, the party has yet to come here: the time passes for it alone, in a safe place."""
    scene = play.state
    party = [
        replace(each, in_water=not _lives_on_land(each), depth=0, hold=None)
        for each in scene.creatures
        if each.side == "party"
    ]
    play.state = replace(new_encounter(play.rules), settings=scene.settings, creatures=tuple(party), round=1)
    try:
        yield
    finally:  # also while a roll is waited for, since the window shows the scene then
        after = {each.id: before_the_start(play.state, each) for each in play.state.creatures}
        play.state = scene
        for each in scene.creatures:
            if each.id in after:
                changed = with_lasting_of(play.rules, each, after[each.id])
                air = min(changed.air, play.rules.breath.full(scene, changed))
                after[each.id] = settled(scene, replace(changed, air=air))
        play.change(creatures=tuple([after.get(each.id, each) for each in scene.creatures]))
        _tell_without_rounds(play)
    told = len(play.events)
    for gone in (each for each in party if each.id not in after):
        roster.take_out(play, gone.id, "leaves")
    del play.events[told:]  # its leaving has been told


def _tell_without_rounds(play: AnyPlay) -> None:
    is_kept = [not isinstance(each, _TIMEKEEPING) for each in play.events]
    places = [0, *accumulate(is_kept)]
    play.rolls[:] = [replace(each, event=places[each.event]) for each in play.rolls]
    play.events[:] = [replace(each, round=0) for each in play.events if not isinstance(each, _TIMEKEEPING)]


def _play_rounds(play: AnyPlay, rounds: int) -> None:
    """Up to the same point in the order, so many rounds later."""
    first, point = now(play.state)
    last, played, in_vain = first + rounds, 0, 0
    for id in [each.id for each in play.state.creatures if each.waiting]:
        play.update(id, waiting=False)
    if play.state.interrupted:
        (id, so_far), *_ = play.state.interrupted
        play.change(
            turn=id if id in _living(play, lambda each: True) else None, so_far=so_far, interrupted=()
        )
    _play_turns(play)
    while play.state.round < last:
        before, told, rolled = play.state, len(play.events), len(play.rolls)
        turns.begin_round(play)
        is_last = play.state.round == last
        _play_turns(play, point if is_last else None)
        is_same = (play.state.creatures, play.state.water) == (before.creatures, before.water)
        news = [each for each in play.events[told:] if not isinstance(each, _TIMEKEEPING)]
        has_rolled = len(play.rolls) > rolled
        played += max(1, len(before.creatures))
        in_vain = in_vain + 1 if is_same else 0
        if is_same and not (has_rolled or is_last):  # so each round is the same, until an effect ends
            if not news:
                del play.events[told:]
            endings = [e.ends[0] for each in play.state.creatures for e in each.effects if e.ends]
            play.change(round=max(play.state.round, min([last, *endings]) - 1))
        elif not is_last and (played > MOST_TURNS_PLAYED or in_vain > MOST_ROUNDS_IN_VAIN):
            who = next((each.who.name for each in news if each.who), "the water")
            reason = f"Something happens to {who} in every round. End that first, or let less time pass."
            raise Refusal(reason, "time", code="too-long")
    play.change(reached=max(play.state.reached, point))
    turns.expire_effects(play, (last, point))


def _play_turns(play: AnyPlay, until: Rank | None = None) -> None:
    """Those left in this round. Nobody acts, and those who could act keep their places."""
    while True:
        if play.state.turn is None:
            to_come = _living(
                play, lambda each: each.id not in play.state.done and (until is None or each.rank < until)
            )
            if not to_come:
                return
            turns.begin_turn(play, to_come[0])
        if (id := play.state.turn) is not None:
            if id not in play.state.done and queries.alive(play.state, play[id]):
                stays = queries.able(play.state, play[id])
                turns.run_phases(play, id, [e for e in play.rules.end_phases if not (e.moves and stays)])
                play.emit(TurnEnded(rule="order", who=ref(play[id])))
            play.change(turn=None, done=play.state.done | {id})
        if play.rules.after_step:
            play.rules.after_step(play)
