"""The passing of turns and rounds."""

from collections.abc import Iterable

from swimtracker.core import queries
from swimtracker.core.declarations import Phase
from swimtracker.core.handlers import flood, roster
from swimtracker.core.handlers.health import tell_of_endings
from swimtracker.core.handlers.order import move_after, now, take_rank, whose_turn
from swimtracker.core.model.effects import Rank
from swimtracker.core.model.events import RoundBegan, TurnEnded, Waited, ref
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import ActNow, Delay, End, Start, Wait
from swimtracker.core.play import AnyPlay
from swimtracker.core.refusal import Refusal


def start(play: AnyPlay, step: Start) -> None:
    if play.state.started:
        raise Refusal("The fight has started already.", "order", code="started")
    begin_round(play)
    for creature in play.state.creatures:
        if creature.initiative is None:
            take_rank(play, creature.id)


def end(play: AnyPlay, step: End) -> None:
    _need_turn(play.state, step.who)
    for _ in range(step.times):
        if play.state.turn is None:
            break
        stands_for_a_turn = play.rules.economy.readied_is_a_turn and play.state.turn not in play.state.done
        if stands_for_a_turn or not play.state.interrupted:
            _end_turn(play, play.state.turn)
        _pass_turn(play)


def use_up_aid(play: AnyPlay, id: int) -> None:
    if play[id].helpers:
        play.update(id, helpers=0)


def run_phases(play: AnyPlay, id: int, phases: Iterable[Phase]) -> None:
    """Plays these parts of a creature's turn, for as long as it lives."""
    checked = None  # most phases change nothing
    for phase in phases:
        if play.state is not checked and not queries.alive(play.state, play[id]):
            return
        checked = play.state
        phase.run(play, id)


def _end_turn(play: AnyPlay, id: int) -> None:
    if queries.alive(play.state, play[id]):
        run_phases(play, id, play.rules.end_phases)
        use_up_aid(play, id)
        play.emit(TurnEnded(rule="order", who=ref(play[id])))
    play.change(done=play.state.done | {id})


def delay(play: AnyPlay, step: Delay) -> None:
    creature, after = _need_turn(play.state, step.who), play[step.after]
    if (
        after.id == creature.id
        or after.id in play.state.done
        or after.waiting
        or not queries.alive(play.state, after)
    ):
        raise Refusal(
            f"{after.name} has no turn still to come in this round.", "delay", code="no-turn-to-come"
        )
    _need_fresh_turn(play, creature)
    move_after(play, creature, after, delayed=True)
    _pass_turn(play)


def wait(play: AnyPlay, step: Wait) -> None:
    creature = _need_turn(play.state, step.who)
    _need_fresh_turn(play, creature)
    play.emit(Waited(rule="waiting", who=ref(creature)))
    play.update(creature.id, waiting=True)
    _pass_turn(play)


def act_now(play: AnyPlay, step: ActNow) -> None:
    """One that waits acts before the current creature, or directly after it if that has begun to act."""
    current, creature = whose_turn(play.state), play[step.who]
    if creature.readied is not None and creature is not current:
        _interrupt(play, current, creature)
        return
    if not (creature.waiting and queries.alive(play.state, creature)):
        raise Refusal(f"{creature.name} is not waiting.", "waiting", code="not-waiting")
    others = [each for each in play.state.creatures if each.id != creature.id]
    before = others[: others.index(current) + play.so_far.acted]
    move_after(play, creature, before[-1] if before else None, delayed=True)
    play.update(creature.id, waiting=False)
    if not play.so_far.acted:
        begin_turn(play, creature.id)


def _interrupt(play: AnyPlay, current: Creature, creature: Creature) -> None:
    """It has the turn for its readied action. Ending that gives the turn back, as it stood."""
    if not queries.able(play.state, creature):
        play.forbid(f"{creature.name} is unable to act.", "status", code="unable")
    play.update(creature.id, readied=None)
    play.change(turn=creature.id, interrupted=(*play.state.interrupted, (current.id, play.so_far)))
    play.rules.economy.begin_readied(play, creature.id, current.id)


def _resume(play: AnyPlay) -> bool:
    """Whether there was an interrupted turn to go back to."""
    while play.state.interrupted:
        *earlier, (id, so_far) = play.state.interrupted
        play.change(interrupted=tuple(earlier))
        if any(each.id == id and queries.alive(play.state, each) for each in play.state.creatures):
            play.change(turn=id, so_far=so_far)
            return True
    return False


def _need_fresh_turn(play: AnyPlay, creature: Creature) -> None:
    if not queries.able(play.state, creature):
        play.forbid(f"{creature.name} is unable to act, and can't delay.", "delay", code="unable")
    if play.state.interrupted:
        raise Refusal(f"{creature.name} is taking a readied action, and can't delay.", "delay", code="acted")
    if play.so_far.acted:
        play.forbid(f"{creature.name} has acted already, and can't delay.", "delay", code="acted")


def _need_turn(state: Encounter, who: int | None) -> Creature:
    current = whose_turn(state)
    if who not in (None, current.id):
        raise Refusal(f"It is {current.name}'s turn.", "order", code="not-its-turn")
    return current


def keep_turn_valid(play: AnyPlay) -> None:
    """After any step: there is a turn exactly when the fight is on and somebody is alive."""
    state = play.state
    if state.started and (state.turn is None or not _anyone_alive(state)):
        _pass_turn(play)


def _pass_turn(play: AnyPlay) -> None:
    if _resume(play):
        return
    while _anyone_alive(play.state):
        for creature in play.state.creatures:
            if creature.id in play.state.done or creature.waiting:
                continue
            if queries.alive(play.state, creature):
                begin_turn(play, creature.id)
                if play.state.turn is not None and _anyone_alive(play.state):
                    return
                break
            # The order has passed it, even if it is revived.
            play.change(done=play.state.done | {creature.id})
        else:
            _end_waiting(play)
            if _anyone_alive(play.state):
                begin_round(play)
    play.change(turn=None)


def begin_turn(play: AnyPlay, id: int) -> None:
    """If an effect that runs out now takes the creature away, nobody has the turn."""
    play.change(turn=id, reached=max(play.state.reached, play[id].rank))
    expire_effects(play, now(play.state))
    if play.state.turn is not None:
        is_first = id not in play.state.begun  # and not taken up again after a delay
        play.change(so_far=play.rules.economy.new_turn(play[id]), begun=play.state.begun | {id})
        if play[id].readied is not None:
            play.update(id, readied=None)
        run_phases(play, id, play.rules.start_phases if is_first else ())


def _end_waiting(play: AnyPlay) -> None:
    """Those still waiting when the round ends have their end of turn, and keep their places."""
    for id in [each.id for each in play.state.creatures if each.waiting]:
        play.change(turn=id, so_far=play.rules.economy.new_turn(play.update(id, waiting=False)))
        _end_turn(play, id)


def _anyone_alive(state: Encounter) -> bool:
    return any(queries.alive(state, creature) for creature in state.creatures)


def begin_round(play: AnyPlay) -> None:
    play.change(round=play.state.round + 1, begun=frozenset(), done=frozenset(), reached=())
    play.emit(RoundBegan(rule="order"))
    if play.state.round > 1:
        flood.rise(play)


def expire_effects(play: AnyPlay, moment: tuple[int, Rank]) -> None:
    """Ends every effect that runs out by that round and point in the order."""
    for listed in play.state.creatures:
        if not listed.effects:
            continue
        creature = play[listed.id]  # another's ending may have ended its own
        over = [effect for effect in creature.effects if effect.ends and effect.ends <= moment]
        tell_of_endings(play, creature, over, "duration", expired=True)
        if any(effect.traits.leaves for effect in over):
            roster.take_out(play, creature.id, "leaves")
        elif over:
            play.update(creature.id, effects=tuple(each for each in creature.effects if each not in over))
