"""What a creature is offered in the turns of others: its reactions and its legendary actions."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import cast

from msgspec.structs import replace

from swimtracker.core import queries, targets
from swimtracker.core.fields import normalize
from swimtracker.core.line.words import Words, split
from swimtracker.core.offers import Focus, Offer, Preview, Verb, choosing
from swimtracker.core.options import try_offer
from swimtracker.d20.abilities import usable
from swimtracker.d20.areas import likely_targets
from swimtracker.d20.attack_offers import strike
from swimtracker.d20.power_offers import power_offer
from swimtracker.rules.fifth import steps
from swimtracker.rules.fifth.combat import parries
from swimtracker.rules.fifth.model import Cost, FifthAbility, FifthAttack, FifthCreature, FifthTurn

Answers = dict[str, Callable[[], Offer]]  # few are ever asked for, so each is made only then


def reactions(focus: Focus) -> Iterator[Preview]:
    """Of those that the current creature has attacked. A parry needs a hit; the GM judges any other."""
    so_far = cast(FifthTurn, focus.state.so_far)
    for own in _others(focus):
        other = cast(FifthCreature, own.actor)
        if other.id in so_far.attacked and not queries.allied(other, focus.actor):
            for ability in _paid_with(other, "reaction"):
                offer = _using(replace(own, enemy=focus.actor), ability)
                is_parry = ability.name in parries(focus.state, other)
                if (other.id in so_far.hit or not is_parry) and not try_offer(focus.state, offer).refusal:
                    note = f"{ability.name}, against later attacks" if is_parry else ability.name
                    yield Preview(replace(offer, title=f"{other.name} reacts", note=note))


def legendary_actions(focus: Focus) -> Iterator[Preview]:
    for own in _others(focus):
        monster = cast(FifthCreature, own.actor)
        if monster.legendary_left and (answers := _legendary_answers(own)):
            question = f"Which legendary action does {monster.name} take?"
            ask = replace(choosing(question, {}, remembers=False), choices=tuple(answers))
            whom = f"On {own.enemy.name}. For another, select that one first." if own.enemy else ""
            yield Preview(
                Offer(
                    steps.Act(who=monster.id, action="legendary"),
                    f"{monster.name}: legendary action",
                    ask=replace(ask, read=partial(_read_answer, answers), help=whom),
                    note=f"{monster.legendary_left} left · as a turn ends",
                )
            )


def _read_answer(answers: Answers, line: str) -> Offer:
    return choosing("", {name: make() for name, make in answers.items()}).read(line)


def _others(focus: Focus) -> Iterator[Focus]:
    """Each other that could act, with the enemy that the GM has selected, or else its likeliest."""
    state = focus.state
    selected = {each.id for each in focus.subjects} - {state.turn}
    for each in cast(Sequence[FifthCreature], state.creatures):
        may_answer = each.legendary_left or each.id in cast(FifthTurn, state.so_far).attacked
        is_surprised = each.surprised and each.is_2014
        if may_answer and each.id != state.turn and queries.able(state, each) and not is_surprised:
            enemies = targets.enemies(state, each)
            enemies.sort(key=lambda enemy: enemy.id not in selected)
            yield Focus(state, each, next(iter(enemies), None))


def _paid_with(monster: FifthCreature, cost: Cost) -> list[FifthAbility]:
    return [each for each in cast(list[FifthAbility], usable(monster)) if each.action == cost]


def _legendary_answers(focus: Focus) -> Answers:
    """One that lists no legendary action makes any of its attacks."""
    monster, enemy = cast(FifthCreature, focus.actor), cast(FifthCreature | None, focus.enemy)
    listed = _paid_with(monster, "legendary")
    striking = partial(strike, focus.state, monster, action="legendary")
    if not listed and enemy:
        return {each.name: partial(striking, each, enemy) for each in monster.attacks}
    answers: Answers = {}
    for ability in (each for each in listed if each.cost <= monster.legendary_left):
        name = ability.name.partition(" (")[0]  # an answer is typed, and so has no brackets
        if enemy and (attack := _attack_in(monster, ability)):
            answers[name] = partial(striking, attack, enemy, cost=ability.cost)
        else:
            answers[name] = partial(_using, focus, ability)
    return answers


def _using(focus: Focus, ability: FifthAbility) -> Offer:
    """Where there is a choice of targets or of a direction, it opens the one line."""
    offer = power_offer(focus, ability, likely_targets(focus, ability))
    if offer.picks or ability.move is not None:
        return replace(offer, line=f"{focus.actor.name} {ability.name} ", ask=None)
    return offer


def _attack_in(monster: FifthCreature, ability: FifthAbility) -> FifthAttack | None:
    """The one that a legendary action only calls for, as in "It makes one Tail attack"."""
    text = "" if ability.is_played else normalize(ability.text)
    return next((each for each in monster.attacks if f"{normalize(each.name)} attack" in text), None)


def with_legendary_attacks(focus: Focus, verbs: Sequence[Verb]) -> Iterator[Verb]:
    """The name of such a legendary action stands for its attack."""
    monster, by_name = cast(FifthCreature, focus.actor), {each.name: each for each in reversed(verbs)}
    legendary = {each.name: each for each in _paid_with(monster, "legendary")}
    for verb in verbs:
        ability = legendary.get(verb.name) if verb.group == steps.Use.do else None
        if ability and (attack := _attack_in(monster, ability)):
            yield replace(verb, read=partial(_read_as_attack, by_name[attack.title], ability.cost))
        else:
            yield verb


def _read_as_attack(attack: Verb, cost: int, focus: Focus, words: Words) -> Offer:
    return attack.read(focus, [*split("legendary" + f" cost {cost}" * (cost != 1)), *words])
