"""The pieces that a d20 game sets out its stat block with."""

from collections.abc import Iterable
from functools import partial

from msgspec.structs import replace

from swimtracker.core.engine import steps_of
from swimtracker.core.model.events import Checked
from swimtracker.core.model.steps import RollDice
from swimtracker.core.offers import Focus, Offer, Prompt
from swimtracker.core.options import preview
from swimtracker.core.stat_block import BlockLine, TextRun
from swimtracker.d20.model import Attack, D20Creature, Save
from swimtracker.d20.offers import attack_with
from swimtracker.d20.prompts import ask_for_saves


def signed(number: int | None) -> str:
    return "" if number is None else f"{number:+}".replace("-", "−")


def heading(words: str) -> BlockLine:
    return (TextRun(words, "heading"),)


def figures(*pairs: tuple[str, str]) -> BlockLine:
    """As in "hp 22; Init +1". Those with no value are left out."""
    return joined([(TextRun(label, "label"), TextRun(f" {value}")) for label, value in pairs if value], "; ")


def joined(items: Iterable[BlockLine], between: str) -> BlockLine:
    return tuple([span for item in items for span in (TextRun(between), *item)][1:])


def speeds(creature: D20Creature) -> str:
    ways = (("", creature.speed), ("swim ", creature.swim_speed))
    return ", ".join(f"{way}{feet} ft." for way, feet in ways if feet) or "0 ft."


def hit_points(creature: D20Creature) -> str:
    healing = (("fast healing", creature.fast_healing), ("regeneration", creature.regeneration))
    return "; ".join([str(creature.full_hp), *(f"{name} {amount}" for name, amount in healing if amount)])


def clickable_attack(attack: Attack, name: str, on_a_hit: str) -> BlockLine:
    return TextRun(name, click=partial(attack_with, weapon=attack)), TextRun(
        f" ({on_a_hit})" if on_a_hit else ""
    )


def clickable_save(kind: str, bonus: int | None) -> BlockLine:
    click = partial(_roll_save, kind=kind, is_known=bonus is not None)
    return TextRun(kind.capitalize(), "label", click), TextRun(f" {signed(bonus) or '?'}", click=click)


def _roll_save(focus: Focus, kind: str, is_known: bool) -> Offer | Prompt:
    """With no DC to reach, it is a roll for the GM to read. Without the bonus, it can only be asked for."""
    creature, rules = focus.actor, focus.state.rules
    events = preview(focus.state, steps_of(rules)[Save.do](who=(creature.id,), kind=kind, dc=0)).events
    check = next((each for each in events if isinstance(each, Checked)), None)
    if check is None or not is_known:
        return ask_for_saves(replace(focus, chosen=(creature,)))
    return Offer(
        RollDice(dice=f"1d20{check.modifier.total:+}", text=rules.checks[kind].title, who=creature.id)
    )
