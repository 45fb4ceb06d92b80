"""The pieces that a d20 game sets out its stat block with, and its reminders of abilities."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import partial
from textwrap import shorten
from typing import Any, Literal, TypeVar, cast

from swimtracker.core.engine import steps_of
from swimtracker.core.fields import normalize
from swimtracker.core.model.events import Checked, Event
from swimtracker.core.model.state import Encounter
from swimtracker.core.model.steps import RollDice
from swimtracker.core.offers import Focus, Note, Offer
from swimtracker.core.options import preview
from swimtracker.core.ruleset import Reminder, Sheet
from swimtracker.core.stat_block import BlockLine, TextRun
from swimtracker.d20.abilities import is_spent, uses_left, works_by_itself
from swimtracker.d20.attack_offers import strike, target_of
from swimtracker.d20.model import Ability, Attack, D20Creature, Save, Use
from swimtracker.d20.notes import notes_on
from swimtracker.d20.power_offers import line_for, summary

C = TypeVar("C", bound=D20Creature)
_MOST_TEXT, _MOST_DOTS, _FEW_SPELLS = 90, 6, 10


class D20Sheet(Sheet[C]):
    def notes(
        self, state: Encounter, purpose: str, who: int, against: int | None, earlier: Sequence[Event], /
    ) -> list[Note]:
        return list(notes_on(state, purpose, who, against, earlier))

    def rating(self, creature: C, /) -> str:
        return creature.rating

    def reward(self, creature: C, /) -> int | None:
        return creature.xp

    def log_fields(self, state: Encounter, creature: C, /) -> dict[str, Any]:
        return {"spent": [each.name for each in creature.abilities if is_spent(state, creature, each)]}


def signed(number: int | None) -> str:
    return "" if number is None else f"{number:+}".replace("-", "−")


def heading(words: str) -> BlockLine:
    return (TextRun(words, "heading"),)


def figures(*pairs: tuple[str, str]) -> BlockLine:
    """As in "hp 22; Init +1". Those with no value are left out."""
    return joined([(TextRun(label, "label"), TextRun(f" {value}")) for label, value in pairs if value], "; ")


def joined(items: Iterable[BlockLine], between: str) -> BlockLine:
    return tuple([span for item in items for span in (TextRun(between), *item)][1:])


def labelled(label: str, line: BlockLine) -> BlockLine:
    return (TextRun(label, "label"), TextRun(" "), *line) if line else ()


def warnings(creature: D20Creature, *keys: str) -> list[BlockLine]:
    """What an import had to assume of those fields."""
    return [(TextRun(reason, "warning"),) for key, reason in creature.assumed if key in keys]


def with_xp(rating: str, creature: D20Creature) -> str:
    return " · ".join(filter(None, [rating, f"XP {creature.xp:,}" if creature.xp else ""]))


def speeds(creature: D20Creature) -> str:
    ways = (("", creature.speed), ("swim ", creature.swim_speed))
    return ", ".join(f"{way}{feet} ft." for way, feet in ways if feet) or "0 ft."


def hit_points(creature: D20Creature) -> str:
    healing = (("fast healing", creature.fast_healing), ("regeneration", creature.regeneration))
    return "; ".join([str(creature.full_hp), *(f"{name} {amount}" for name, amount in healing if amount)])


def clickable_attack(attack: Attack, name: str, on_a_hit: str) -> BlockLine:
    return TextRun(name, click=partial(_attack, weapon=attack)), TextRun(f" ({on_a_hit})" if on_a_hit else "")


def _attack(focus: Focus, weapon: Attack) -> Offer:
    return strike(focus.state, cast(D20Creature, focus.actor), weapon, target_of(focus))


def clickable_save(kind: str, bonus: int | None) -> BlockLine:
    click = partial(_roll_save, kind=kind, is_known=bonus is not None)
    total = f"\N{NO-BREAK SPACE}{signed(bonus) or '?'}"
    return TextRun(kind.capitalize(), "label", click), TextRun(total, click=click)


def _roll_save(focus: Focus, kind: str, is_known: bool) -> Offer:
    """With no DC to reach, it is a roll for the GM to read. Without the bonus, it can only be asked for."""
    creature, rules = focus.actor, focus.state.rules
    step = steps_of(rules)[Save.do](who=(creature.id,), kind=kind, dc=0)
    events = preview(focus.state, step).events
    check = next((each for each in events if isinstance(each, Checked)), None)
    if check is None or not is_known:
        return Offer(step, line=f"{Save.do} {creature.name} {kind} ")
    return Offer(
        RollDice(dice=f"1d20{check.modifier.total:+}", text=rules.checks[kind].title, who=creature.id)
    )


def powers(creature: D20Creature, known: Container[str], *, lowest_first: bool = False) -> list[BlockLine]:
    """Those that the tracker plays, then spells and whatever else is `known` by name, and last the rest."""
    by_name: dict[str, list[Ability]] = {}
    played, shown = list[BlockLine](), list[BlockLine]()
    spells = sorted(
        (each for each in creature.abilities if each.level is not None),
        key=lambda each: each.level or 0,
        reverse=not lowest_first,
    )
    for ability in (*spells, *(each for each in creature.abilities if each.level is None)):
        if (ability.level is not None or normalize(ability.name) in known) and not ability.passive:
            by_name.setdefault(_heading(creature, ability, len(spells)), []).append(ability)
        else:
            (played if ability.is_played and not ability.passive else shown).append(_power(creature, ability))
    return [*played, *(_spells(creature, heading, same) for heading, same in by_name.items()), *shown]


def _heading(creature: D20Creature, ability: Ability, spells: int) -> str:
    if ability.pool or ability.level is None:
        return ability.pool or "Also"
    if ability.uses is None:
        return "Spells" if creature.side == "party" else "At will"
    return f"{ability.level_word()} {ability.level}" if spells > _FEW_SPELLS else "Each day"


def _power(creature: D20Creature, ability: Ability) -> BlockLine:
    """As in "Breath weapon, 50 ft cone: 12d6 fire, Ref 21 for half; every 1d4 rounds"."""
    reach = f"{ability.feet} ft {ability.shape}".removesuffix(" around") if ability.shape else ""
    if ability.aura is not None:
        reach = "on those it grapples" if ability.aura == "grip" else f"{ability.aura} ft"
    text = "" if ability.is_played else shorten(ability.text, _MOST_TEXT, placeholder="…")
    said = "; ".join(filter(None, [summary(ability), ability.recharge_text, text]))
    name = _name(creature, ability, ability.name[:1].upper() + ability.name[1:], "label")
    return name, TextRun(
        f" {ability.mark}" * bool(ability.mark and not works_by_itself(creature, ability))
        + f", {reach}" * bool(reach)
        + _uses(creature, ability)
        + f": {said}" * bool(said),
        tip=ability.text,
    )


def _spells(creature: D20Creature, heading: str, same: Sequence[Ability]) -> BlockLine:
    """As in "Each day dominate monster (DC 22) ●●○", or with the uses first where they are shared."""
    first = same[0]

    def entry(spell: Ability) -> BlockLine:
        dc = f" (DC\N{NO-BREAK SPACE}{spell.dc})" * bool(spell.dc and (spell.save or not spell.is_played))
        return _name(creature, spell, spell.name, "plain"), TextRun(
            dc + _uses(creature, spell) * (not first.pool)
        )

    listed = map(entry, same)
    uses = _uses(creature, first) * bool(first.pool)
    return TextRun(heading[:1].upper() + heading[1:], "label"), TextRun(f"{uses} "), *joined(listed, ", ")


def _name(creature: D20Creature, ability: Ability, name: str, style: Literal["plain", "label"]) -> TextRun:
    click = None if works_by_itself(creature, ability) else partial(_use, ability=ability)
    return TextRun(name, style, click, "\n".join(filter(None, [summary(ability), ability.text])))


def _uses(creature: D20Creature, ability: Ability) -> str:
    left, used = uses_left(creature, ability), creature.times_used(ability)
    if left is None or ability.uses is None:
        is_cantrip = ability.level == 0 or ability.has_tag("cantrip")
        return f" ({used} used)" * (used > 0 and creature.side == "party" and not is_cantrip)
    return (
        f"\N{NO-BREAK SPACE}{'●' * left}{'○' * (ability.uses - left)}"
        if ability.uses <= _MOST_DOTS
        else f" ({left} of {ability.uses} left)"
    )


def _use(focus: Focus, ability: Ability) -> Offer:
    """It opens the one line, which shows whom it would be for."""
    is_its_turn = focus.actor.id == focus.state.turn
    line = line_for(focus.state, ability) if is_its_turn else f"{focus.actor.name} {ability.name} "
    return Offer(Use(using=ability.name), line=line)


def power_reminders(state: Encounter, creature: D20Creature) -> Iterator[Reminder]:
    for name, round in creature.recharging:
        if round > state.round:
            tag = f"{name} in {round - state.round}"
            yield Reminder(f"Its {name} is back in round {round}.", "ability", tag, public=False)
    yield from idle_auras(creature)
    yield from readied(creature)


def idle_auras(creature: D20Creature) -> Iterator[Reminder]:
    for each in creature.abilities if creature.hidden else ():
        if isinstance(each.aura, int):
            text = f"Its {each.name} works on nobody until it is revealed."
            yield Reminder(text, "ability", "aura off", pressing=True, public=False)


def readied(creature: D20Creature) -> Iterator[Reminder]:
    if creature.readied is not None:
        yield Reminder(f"Readied: {creature.readied or 'an action'}.", "readied", "readied", public=False)
