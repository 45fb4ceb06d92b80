"""What a creature can do now, found by trying each offer on the real rules; and rulings to suggest."""

from collections.abc import Collection, Iterator
from enum import IntEnum, auto
from typing import cast

from msgspec.structs import replace

from swimtracker.core import queries, targets
from swimtracker.core.amounts import read_amount
from swimtracker.core.dice import MAX_TOTAL, Answer, Answers, Dice, Request, Total
from swimtracker.core.engine import apply, steps_of
from swimtracker.core.fields import changed_values
from swimtracker.core.model import steps
from swimtracker.core.model.events import Acted, BreathHeld, Checked, Moved
from swimtracker.core.model.result import Result
from swimtracker.core.model.state import Creature, Encounter
from swimtracker.core.model.steps import SIDEWAYS, Action, Direction, Release, Remove, Step, Travel
from swimtracker.core.model.water import deck_at, slide, spans
from swimtracker.core.offers import ATTACK, Focus, FollowUp, Offer, Preview, in_order
from swimtracker.core.queries import REACH_FT
from swimtracker.core.refusal import Refusal

ROPE, TO_DECK = "rope", "travel.deck"  # the ids of commands
_ALONG_BANK, _TO_TARGET = "travel.bank", "travel.target"
_LOOKED_FOR = (ATTACK, "action.grapple", "action.grab")
CALLED_DAMAGE = "called damage"  # among what is unknown of an option
_SAMPLE_DAMAGE = 40  # stands for what a player will call out; enough to show what halving and DR do


def follow_ups(result: Result, then: FollowUp | None, dice: Dice) -> Iterator[Result]:
    """Plays the steps that follow from a result, up to the first that the rules refuse."""
    while then and (step := then(result)):
        try:
            result = apply(result.state, step, dice)
        except Refusal as refusal:
            if refusal.missing:  # the GM can supply that, and have it all played again
                raise
            return
        yield result


def lucky_answer(request: Request) -> Answer:
    """A plain success, so that even a hopeless swim shows how far it would go. Other dice are average."""
    if request.dc and not request.modifier:
        return request.sides
    if request.dc:
        return _by_margin(request, 0)
    return _average(request.count, request.sides) if request.count else Total(_SAMPLE_DAMAGE)


def _by_margin(request: Request, margin: int) -> Total:
    assert request.dc and request.modifier
    bonus = sum(read_amount(each.dice).roll(_average) for each in request.bonus_dice)
    needed = request.dc.total - request.modifier.tracked - bonus
    return Total(max(-MAX_TOTAL, min(needed + margin, MAX_TOTAL)))


def _average(count: int, sides: int) -> int:
    return count * (sides + 1) // 2


def preview(state: Encounter, step: Step) -> Preview:
    return try_offer(state, Offer(step))


def try_offer(state: Encounter, offer: Offer, failing: Collection[str] = ()) -> Preview:
    """With every check passed, except those named in `failing`."""
    unknown = set()

    def answer(request: Request) -> Answer:
        if not request.can_be_rolled:
            unknown.add(request.purpose if request.count else CALLED_DAMAGE)
        return _by_margin(request, -1) if request.purpose in failing else lucky_answer(request)

    dice = Answers(otherwise=answer)
    try:
        results: list[Result] = []
        for step in (*offer.before, offer.step):
            results.append(apply(results[-1].state if results else state, step, dice))
        results += follow_ups(results[-1], offer.then, dice)
    except Refusal as refusal:
        return Preview(offer, refusal.as_value())
    after, events = results[-1].state, tuple([event for each in results for event in each.events])
    if not isinstance(offer.step, Action):
        return Preview(offer, events=events, after=after)
    actor = after.creature(offer.step.who or state.turn or 0)
    own = [event for event in events if event.who and event.who.id == actor.id]
    return Preview(
        offer,
        cost=next((event.cost for event in own if isinstance(event, Acted)), ""),
        move=next((event for event in own if isinstance(event, Moved)), None),
        checks=tuple([event for event in own if isinstance(event, Checked)]),
        air=0 if queries.can_breathe(after, actor) else state.rules.breath.cost(actor),
        all_air=next((each.before for each in own if isinstance(each, BreathHeld) and not each.air), 0),
        events=events,
        after=after,
        unknown=frozenset(unknown),
    )


def way_to(
    state: Encounter,
    creature: Creature,
    to: Direction | None = None,
    target: int | None = None,
    feet: int | None = None,
) -> Travel:
    """The move that takes it that way from where it is: a swim, a wade, a walk or a glide."""
    sideways = to in steps.LEVEL if target is None else queries.level_gap(state.creature(target), creature)
    like = "ahead" if sideways or not (to or creature.in_water) else "down"
    moves = state.rules.offers.plain_actions(state, creature)
    kind = next((type(step) for step in moves if isinstance(step, Travel) and step.to == like), None)
    return cast(Travel, (kind or steps_of(state.rules)[steps.Swim.do])(to=to, target=target, feet=feet))


def standing_up(state: Encounter, creature: Creature) -> Action | None:
    """The step that gives the current creature air with no check, where it is shallow enough to stand."""
    if queries.can_breathe(state, creature) or queries.swim_speed(creature):
        return None
    if not state.rules.movement.can_stand(creature, queries.stretch_of(state, creature)):
        return None
    step = next(
        (each for each in state.rules.offers.plain_actions(state, creature) if each.do == steps.Stand.do),
        None,
    )
    return step if step and not preview(state, step).refusal else None


def water_actions(
    state: Encounter, creature: Creature, swim: type[Travel], *, on_foot: bool, has_legs: bool
) -> list[Action]:
    """For a game's `plain_actions`: the moves of one in the water, and help for two that need it."""
    kinds = steps_of(state.rules)
    way_out = steps.Stand if queries.place(state, creature) == "under" else steps.ClimbOut
    leaving = [kinds[way_out.do]()] if has_legs else []
    near = [
        other
        for other in state.creatures
        if other is not creature and queries.allied(creature, other) and other.in_water
        and queries.within_reach(creature, other) and not queries.swim_speed(other)
    ]  # fmt: skip
    near.sort(key=lambda other: (queries.able(state, other), other.air))
    return [
        swim(to="air"),
        *(leaving if not queries.swim_speed(creature) else ()),
        swim(to="down"),
        *((kinds[steps.Wade.do] if on_foot else swim)(to=to) for to in SIDEWAYS),
        kinds[steps.Act.do](),
        *(leaving if queries.swim_speed(creature) else ()),
        steps.Release(),
        *(kinds[kind.do](target=other.id) for other in near[:2] for kind in (steps.Grab, steps.Aid)),
    ]


class _Rank(IntEnum):
    """Where an offer stands in the list."""

    AIR = auto()
    LIKELY = auto()
    RESCUE = auto()
    PLAIN = auto()
    UNLIKELY = auto()
    QUESTION = auto()
    NEEDLESS = auto()


def options(
    state: Encounter, enemy: Creature | None = None, toward: int | None = None, advised: Action | None = None
) -> list[Preview]:
    """For the current creature, the best first. Those that the GM could force come with their refusal.

    It would attack `enemy`, and go `toward` the creature with that id. `advised` is its best swim to air.
    """
    creature = state.current
    if creature is None or not queries.able(state, creature):
        return []
    enemy = enemy or next(iter(targets.enemies(state, creature)), None)
    own = state.rules.offers.own_offers(Focus(state, creature, enemy, toward=toward))
    taken = {option.offer.command for option in own}
    plain = [offer for offer in _plain_offers(state, creature, toward, advised) if offer.command not in taken]
    tried = [*own, *(try_offer(state, offer) for offer in plain)]
    towed = [each for each in state.held_by(creature) if not each.is_gripped]
    short_of_air = queries.danger(state, creature) in ("low", "out") or not all(
        queries.can_breathe(state, each) for each in towed
    )
    needs_a_deck = bool(deck_at(state.water, creature.x)) and not queries.swim_speed(creature)

    def rank(option: Preview) -> _Rank:
        command = option.offer.command
        if (short_of_air and command == "travel.air") or (towed and command == TO_DECK):
            return _Rank.AIR
        if any(option is each for each in own):
            if option.offer.likely:
                return _Rank.LIKELY
            return _Rank.UNLIKELY if option.after or option.offer.note else _Rank.QUESTION
        if isinstance(option.step, steps.Grab | steps.Aid):
            friend = state.creature(option.step.target)
            if not queries.able(state, friend) or queries.danger(state, friend) in ("low", "out"):
                return _Rank.RESCUE if isinstance(option.step, steps.Grab) else _Rank.PLAIN
            is_wanted = isinstance(option.step, steps.Grab) and friend.id == toward
            return _Rank.RESCUE if is_wanted else _Rank.NEEDLESS
        climbs = needs_a_deck and isinstance(option.step, steps.ClimbOut)
        return _Rank.RESCUE if climbs or command in (ROPE, TO_DECK, _ALONG_BANK) else _Rank.PLAIN

    return sorted(
        (each for each in tried if _makes_sense(each) and rank(each) is not _Rank.NEEDLESS),
        key=rank,
    )


def _makes_sense(option: Preview) -> bool:
    return (not option.refusal or option.refusal.forceable) and not option.goes_nowhere


def options_on(state: Encounter, other: Creature) -> list[Preview]:
    """The few things that the current creature could do to that one."""
    creature = state.current
    if creature is None or creature is other or not queries.able(state, creature):
        return []
    is_friend, kinds = queries.allied(creature, other), steps_of(state.rules)
    found = state.rules.offers.offers_on(Focus(state, creature, None if is_friend else other), other)
    if is_friend:
        found += [rescue(state, creature, other)] * (steps.Grab.do in kinds and other.in_water)
        plain = [
            kinds[e.do](target=other.id) for e in (steps.Haul, steps.ThrowRope, steps.Aid) if e.do in kinds
        ]
        found += [try_offer(state, Offer(step)) for step in plain if queries.swimming(state, other)]
    elif not found and steps.Act.do in kinds:
        found.append(try_offer(state, Offer(kinds[steps.Act.do](text=other.name), f"Attack {other.name}")))
    found += [try_offer(state, Offer(Release(target=other.id)))] * (other.holder == creature.id)
    if other.holder != creature.id and not any(each.offer.command == _TO_TARGET for each in found):
        found.append(try_offer(state, Offer(way_to(state, creature, target=other.id))))
    possible = [each for each in found if not each.refusal or each.refusal.missing]
    possible.sort(key=lambda each: each.offer.command == _TO_TARGET)
    # The GM who looks for one of these is told why it can't be done.
    refused = [e for e in found if e not in possible and e.offer.command in _LOOKED_FOR and not e.is_spent]
    return [each for each in (*possible, *refused) if not each.goes_nowhere]


def rescue(state: Encounter, creature: Creature, friend: Creature) -> Preview:
    """Takes hold of a friend, to tow it. If that is too far, it first goes there."""
    grab = steps_of(state.rules)[steps.Grab.do](target=friend.id)
    at_once = try_offer(state, Offer(grab, f"Rescue {friend.name}", "action.grab"))
    if not at_once.refusal or at_once.refusal.code not in ("too-far", "not-in-water"):
        return at_once
    move = way_to(state, creature, target=friend.id) if creature.in_water else steps.Enter()
    option = try_offer(
        state, Offer(move, f"Go to {friend.name} and rescue", "action.grab", in_order(move, grab))
    )
    return option if option.after and option.after.creature(friend.id).holder == creature.id else at_once


def _plain_offers(
    state: Encounter, creature: Creature, toward: int | None, advised: Action | None
) -> list[Offer]:
    """Those that every game has."""
    actions = state.rules.offers.plain_actions(state, creature)
    if toward is not None and not _is_beside_enemy(state, creature, state.creature(toward)):
        actions.insert(1, way_to(state, creature, target=toward))
    offers = [replace(offer_of(step), command=_command_for(step)) for step in actions]
    if stand := standing_up(state, creature):
        advised, offers = stand, [each for each in offers if each.step != stand]
    if advised:
        offers = [Offer(advised, command=e.command) if e.command == "travel.air" else e for e in offers]
    return [
        *_rope_offers(state, creature),
        *_way_to_a_deck(state, creature),
        *_along_the_bank(state, creature),
        *offers,
    ]


def offer_of(step: Action) -> Offer:
    """One that needs a figure from the GM opens the one line, with the step's own figures suggested."""
    if not step.ask_first:
        return Offer(step)
    suggested = " ".join(f"{key} {value}" for key, value in changed_values(step).items())
    return Offer(step, f"{step.label}…", line=f"{step.do} {suggested}")


def _is_beside_enemy(state: Encounter, creature: Creature, other: Creature) -> bool:
    return not queries.allied(creature, other) and queries.distance(state, creature, other) <= REACH_FT


def _command_for(step: Action) -> str:
    if isinstance(step, Travel):
        return f"travel.{step.to or 'target'}"
    return ATTACK if step.do == steps.Act.do else f"action.{step.do}"


def _rope_offers(state: Encounter, creature: Creature) -> list[Offer]:
    """For friends who are out of their depth: a haul for those on a rope, and a rope for the rest."""
    if queries.swimming(state, creature) or steps.Haul.do not in steps_of(state.rules):
        return []
    friends = [
        other
        for other in state.creatures
        if queries.allied(creature, other)
        and queries.swimming(state, other)
        and not (queries.swim_speed(other) and queries.able(state, other))
        and queries.alive(state, other)
    ]
    friends.sort(key=lambda other: (other.rope is None, queries.able(state, other), other.air))
    offers = []
    for friend in friends:
        kind, title = (steps.ThrowRope, "Throw a rope to") if friend.rope is None else (steps.Haul, "Haul in")
        step = steps_of(state.rules)[kind.do](target=friend.id)
        if not preview(state, step).refusal:
            offers.append(Offer(step, f"{title} {friend.name}", ROPE))
        if len(offers) == 2:
            break
    return offers


def _way_to_a_deck(state: Encounter, creature: Creature) -> list[Offer]:
    """For one at the surface that is not at home there, toward the nearest deck that it can get to."""
    at_the_top = queries.place(state, creature) in ("surface", "wading")
    if not at_the_top or queries.swim_speed(creature) or deck_at(state.water, creature.x):
        return []
    decks = [
        (int(max(start, min(creature.x, end))), stretch)
        for start, end, stretch in spans(state.water)
        if stretch.deck is not None
    ]
    reachable = [(x, stretch) for x, stretch in decks if slide(state.water, creature.x, x) == x]
    offers: dict[Direction | None, Offer] = {}
    for x, stretch in sorted(reachable, key=lambda each: abs(each[0] - creature.x)):
        step = way_to(state, creature, "ahead" if x > creature.x else "back", feet=abs(x - creature.x))
        title = f"{step.label} to the {stretch.deck_kind or 'deck'}, {step.feet} ft {step.to}"
        offers.setdefault(step.to, Offer(step, title, TO_DECK))
    is_river = any(each.crosswise for each in state.water)  # where the nearer bank may be the one just left
    return list(offers.values())[: 1 + is_river]


def _along_the_bank(state: Encounter, creature: Creature) -> list[Offer]:
    """For one that stands, to draw level with the friend who has been swept farthest from it."""
    if queries.swimming(state, creature):
        return []
    gaps = [
        (other.downstream - creature.downstream, other.name)
        for other in state.creatures
        if queries.allied(creature, other) and queries.swimming(state, other) and queries.alive(state, other)
    ]
    gap, name = max(gaps, key=lambda each: abs(each[0]), default=(0, ""))
    if abs(gap) <= REACH_FT:
        return []
    step = way_to(state, creature, steps.ALONG_RIVER[gap > 0], feet=abs(gap))
    return [Offer(step, f"{step.label} {step.to}, after {name}", _ALONG_BANK)]


RULING = "ruling"  # the id of the command that takes the first of them


def suggested_rulings(state: Encounter) -> list[Offer]:
    return [
        Offer(Remove(who=each.id), f"{each.name} vanishes", RULING, note="summoned, and out of hit points")
        for each in state.creatures
        if each.has("leaves") and each.current_hp <= 0
    ]
