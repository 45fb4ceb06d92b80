"""What a NewEra creature can do with its frames."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.dice import Outcome, passed
from swimtracker.core.handlers import movement
from swimtracker.core.handlers.health import ending_in, put_on
from swimtracker.core.handlers.movement import IN_WATER, destination, need_freedom, need_place, relocate
from swimtracker.core.model import steps
from swimtracker.core.model.effects import Effect, Traits
from swimtracker.core.model.events import Harm, Reminded, ref
from swimtracker.core.model.figures import Figure, Part, add_up, chain
from swimtracker.core.model.state import Encounter, Place, Spot
from swimtracker.core.model.water import Stretch, deck_height, stretch_at
from swimtracker.core.options import preview, water_actions
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import Economy, Movement, Offers, Plan, Reminder, Route, Sheet
from swimtracker.rules.newera import health
from swimtracker.rules.newera.checks import check, other_check, swim_check, swim_modifier
from swimtracker.rules.newera.model import (
    Act,
    Continue,
    Dive,
    Move,
    NewEraCreature,
    NewEraPlay,
    NewEraTurn,
    Swim,
    Task,
    Wade,
    frames_left,
)

SHALLOWEST_SWIM_FT = 3
DEEPEST_WADE_FT = 4
_RULES = {"swim": "swim-distance", "move": "moving", "wade": "wading"}
NO_SURFACE_PENALTY = -5
ROPE_FRAMES = 2
STUNNED_ROUNDS = 2  # so that it loses its next turn


def in_frames(count: int) -> str:
    return "1 frame" if count == 1 else f"{count} frames"


class NewEraEconomy(Economy[NewEraCreature]):
    def new_turn(self, creature: NewEraCreature) -> NewEraTurn:
        return NewEraTurn(began_dying=health.status(creature) == "dying")

    @contextmanager
    def pay(
        self,
        play: NewEraPlay,
        actor: NewEraCreature,
        step: steps.Action,
        target: int | None = None,
        task: Task | None = None,
    ) -> Iterator[bool]:
        """An action drops any pending task but the one that it works on."""
        left = frames_left(play.state, actor)
        # With no frame left a task asks for them all, and is refused unless the GM forces it.
        frames = (min(task.frames, left) or task.frames) if task else _frames_for(play.state, actor, step)
        if frames > left:
            reason = f"That takes {in_frames(frames)}, and {actor.name} has {left or 'none'} left."
            play.forbid(reason, "frames", code="no-action")
        pending = replace(task, frames=task.frames - frames) if task and task.frames > frames else None
        if actor.task and not step.resumes:
            play.emit(Reminded(rule="dropped-task", who=ref(actor)))
        text = task.text if task else ""
        with play.acting(
            actor, step, in_frames(frames), "frames", target, text=text, unfinished=bool(pending)
        ):
            play.mark(acted=True, frames=play.so_far.frames + frames, running=isinstance(step, Move))
            if pending != actor.task:
                play.update(actor.id, task=pending)
            yield True

    def actions_left(self, state: Encounter, creature: NewEraCreature) -> str:
        left = frames_left(state, creature)
        return in_frames(left) if left else "no frames"

    def swim_turns(self, state: Encounter, creature: NewEraCreature) -> list[Plan]:
        return [(Swim(to="air"),)]


ECONOMY = NewEraEconomy()


def _frames_for(state: Encounter, creature: NewEraCreature, step: steps.Action) -> int:
    if isinstance(step, steps.Grab | steps.Aid):
        return _slowed(state, creature, 1)
    return ROPE_FRAMES if isinstance(step, steps.ThrowRope | steps.Haul) else getattr(step, "frames", 1)


def _slowed(state: Encounter, creature: NewEraCreature, frames: int) -> int:
    """What anything but movement takes: a frame more while swimming."""
    return frames + queries.swimming(state, creature)


class NewEraMovement(Movement[NewEraCreature]):
    swim_key = "athletics"
    swim_modifier = staticmethod(swim_modifier)

    def holds_ground(self, state: Encounter, creature: NewEraCreature) -> bool:
        return queries.able(state, creature) and bool(queries.swim_speed(creature))

    def can_stand(self, creature: NewEraCreature, stretch: Stretch) -> bool:
        return stretch.depth <= DEEPEST_WADE_FT

    def route(self, play: NewEraPlay, creature: NewEraCreature, step: Swim | Move | Wade) -> Route:
        if not isinstance(step, Swim):
            place: Place = "land" if isinstance(step, Move) else "wading"
            need_place(play.state, creature, (place,), "walk" if isinstance(step, Move) else "wade")
        own = queries.swim_speed(creature) if isinstance(step, Swim) else 0
        stages = movement.speed_stages(creature, "swim speed" if own else "Speed", own or creature.speed)
        divisor = 1 if own or isinstance(step, Move) else 2

        def route_in(frames: int) -> Route:
            whole = Part(f"for {in_frames(frames)}", stages[-1].value * frames, "frames")
            allowance = chain(
                *stages, whole, Part("half of it in water", whole.value // divisor, "swim-distance")
            )
            end = destination(play.state, creature, step, allowance.total, level=not isinstance(step, Swim))
            return Route(replace(step, frames=frames), allowance, end, _RULES[step.do])

        if step.frames:
            return route_in(step.frames)
        left = max(1, frames_left(play.state, creature))
        farthest = route_in(left)
        return next((each for each in map(route_in, range(1, left)) if each.end == farthest.end), farthest)

    def check(
        self, play: NewEraPlay, id: int, kind: str, dc: Figure, target: NewEraCreature | None
    ) -> Outcome:
        if kind == "aid":
            return swim_check(play, id, kind, dc, kind, target)
        athletics = add_up(Part("Athletics", play[id].athletics, "sheet"))
        return check(play, id, kind, dc, athletics, "deck" if kind == "climb" else kind, target)


def _swim_dc(state: Encounter, creature: NewEraCreature, end: Spot) -> Figure | None:
    """None where the swim is trivial."""
    stretches = (queries.stretch_of(state, creature), stretch_at(state.water, end.x))
    under = "under" in (queries.place(state, creature), queries.place(state, creature, end))
    hard = any(each.conditions != "calm" or each.current or each.undertow for each in stretches)
    if queries.swim_speed(creature) or not (under or hard):
        return None
    return add_up(max((each.swim_dc for each in stretches), key=lambda part: part.value))


def swim(play: NewEraPlay, creature: NewEraCreature, step: Swim) -> None:
    state = play.state
    need_place(state, creature, IN_WATER, "swim")
    if (
        queries.place(state, creature) == "wading"
        and queries.stretch_of(state, creature).depth < SHALLOWEST_SWIM_FT
    ):
        play.forbid(
            f"Swimming takes at least {SHALLOWEST_SWIM_FT} ft of water.", "swim-distance", code="too-shallow"
        )
    route = play.rules.movement.route(play, creature, step)
    need_freedom(play, creature)
    checked = play.so_far.swim
    if checked and not passed(checked):
        play.forbid(
            f"{creature.name} failed this turn's Swim check, and makes no progress.",
            "failed-swim",
            code="failed-swim",
        )
    spent = play.so_far.frames
    with ECONOMY.pay(play, creature, route.step, step.target):
        if not checked and (dc := _swim_dc(state, creature, route.end)):
            declared = len(play.events) - 1
            play.mark(swim=swim_check(play, creature.id, "swim", dc, "swim-check"))
            if not passed(play.so_far.swim):
                # A failure takes one frame, whatever was meant to be spent.
                play.mark(frames=spent + 1)
                play.events[declared] = replace(play.events[declared], cost=in_frames(1))
                return
        relocate(play, creature.id, route.end, "swim", route.rule, route.allowance)


def dive(play: NewEraPlay, creature: NewEraCreature, step: Dive) -> None:
    need_place(play.state, creature, ("land",), "dive")
    if step.feet is not None:
        if step.through:
            raise Refusal('A dive takes "feet" or "through", not both.', "dive", code="conflict")
        movement.need_open_water(play, creature)
    if not play.so_far.running:
        play.forbid(
            f"{creature.name} needs a running start: a move straight before the dive.",
            "dive",
            code="no-run-up",
        )
    need_freedom(play, creature)
    with ECONOMY.pay(play, creature, step):
        _land(play, creature, step)


def _land(play: NewEraPlay, creature: NewEraCreature, step: Dive) -> None:
    dc = add_up(Part("this dive", step.dc, "gm"))
    outcome = other_check(play, creature.id, "dive", dc, Part("Agility", creature.agility, "dive"))
    if not step.through:
        movement.to_surface(play, creature, "dive", "dive")
    if passed(outcome):
        return
    critical = outcome == "critical failure"
    if step.feet is not None:
        health.roll_damage(
            play, creature.id, movement.falling_dice(step.feet), "dive", "dive", halved=not critical
        )
        return
    health.damage(play, creature.id, Harm(creature.speed, "dive"))
    if critical:
        stunned = Effect("stunned", Traits(cannot_act=True), ending_in(play, STUNNED_ROUNDS))
        put_on(play, creature.id, stunned, "stunned")


def act(play: NewEraPlay, creature: NewEraCreature, step: Act) -> None:
    frames = _slowed(play.state, creature, step.frames)
    _work(play, creature, step, Task(step.text, frames, step.dc, step.modifier, step.surface))


def carry_on(play: NewEraPlay, creature: NewEraCreature, step: Continue) -> None:
    if creature.task is None:
        raise Refusal(f"{creature.name} has no task to continue.", "task", code="no-task")
    _work(play, creature, step, creature.task)


def _work(play: NewEraPlay, creature: NewEraCreature, step: steps.Action, task: Task) -> None:
    with ECONOMY.pay(play, creature, step, task=task):
        if play[creature.id].task is None and task.dc is not None:
            adrift = task.surface and queries.swimming(play.state, creature)
            other_check(
                play, creature.id, "task", add_up(Part("this task", task.dc, "gm")),
                Part("modifier", task.modifier, "sheet"),
                Part("no solid surface", NO_SURFACE_PENALTY * adrift, "task", tracked=True),
            )  # fmt: skip


class NewEraOffers(Offers[NewEraCreature]):
    def plain_actions(self, state: Encounter, creature: NewEraCreature) -> list[steps.Action]:
        task = [Continue()] if creature.task else []
        if creature.in_water:
            on_foot = queries.place(state, creature) == "wading"
            return [
                *task,
                *water_actions(state, creature, Swim, on_foot=on_foot, has_legs=creature.speed > 0),
            ]
        moves = [Move(to=to) for to in steps.SIDEWAYS]
        if preview(state, Move(to="ahead")).cost not in ("", in_frames(1)):
            moves.append(Move(to="ahead", frames=1))  # a run-up
        dive = Dive(dc=10, feet=deck_height(state.water, creature.x) or None)
        return [*task, steps.Enter(), dive, Act(), *moves, steps.Release()]


class NewEraSheet(Sheet[NewEraCreature]):
    def reminders(self, state: Encounter, creature: NewEraCreature) -> list[Reminder]:
        if creature.task is None:
            return []
        needs = in_frames(creature.task.frames)
        return [Reminder(f"Its task needs {needs} more; any other action drops it.", "task", "busy")]
