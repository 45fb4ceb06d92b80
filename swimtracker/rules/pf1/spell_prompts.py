"""Reads the lines typed for a spell: its level for the caster, and its save for those caught in it."""

import re
from typing import Any, cast

from swimtracker.core import queries
from swimtracker.core.amounts import read_hit_points
from swimtracker.core.durations import rounds_in
from swimtracker.core.fields import normalize, read
from swimtracker.core.offers import Focus, Offer, Option, Prompt
from swimtracker.core.options import preview, try_offer
from swimtracker.core.refusal import Refusal
from swimtracker.rules.pf1.declarations import CHECKS
from swimtracker.rules.pf1.model import Pf1Creature
from swimtracker.rules.pf1.steps import Cast, Save

CAST = "fight.cast"  # the id of a command
_CASTING_CHECKS = ("concentration", "caster level")
_SAVE_LINE = re.compile(
    r"(?P<damage>.*?) ?(?<![a-z])(?P<type>fort(?:itude)?|ref(?:lex)?|will)(?![a-z])"
    r" ?(?:dc)? ?(?P<dc>[0-9]{1,4})?(?: (?P<rest>.*))?"
)
_ON_A_SUCCESS = {"half": True, "none": False, "negates": False}


def casting_options(focus: Focus) -> list[Option]:
    """For one that is known to cast spells. It stands out only where a check is called for."""
    creature = cast(Pf1Creature, focus.actor)
    if creature.concentration is None and creature.caster_level is None:
        return []
    option = preview(focus.state, Cast())
    checks = [each for each in option.checks if each.check in _CASTING_CHECKS]
    note = " · ".join(f"{CHECKS[each.check].title} DC {each.dc.total} + level" for each in checks)
    asked = cast_a_spell(focus)
    if isinstance(asked, Offer):
        return [try_offer(focus.state, asked)]
    offer = Offer(Cast(), "Cast a spell…", CAST, ask=asked, note=note, likely=bool(checks))
    return [Option(offer, option.refusal)]


def cast_a_spell(focus: Focus) -> Offer | Prompt:
    """The level is asked for only where it may matter. A swimmer can go under on its Swim check."""
    if not (focus.actor.gripped or queries.swimming(focus.state, focus.actor)):
        return Offer(Cast(), "Cast a spell", CAST, likely=False)
    return Prompt(
        f"What level of spell does {focus.actor.name} cast?",
        _read_spell,
        "2, or 3 fire",
        "Add fire for a fire spell. Any other words go in the log as its name.",
    )


def _read_spell(line: str) -> Offer:
    level, *words = line.split() or [""]
    if not re.fullmatch("[0-9]", level):
        raise Refusal("Begin with the spell's level, from 0 to 9.", code="no-level")
    fire = bool(words) and normalize(words[0]) == "fire"
    step = Cast(**read(Cast, {"level": int(level), "fire": fire, "text": " ".join(words[fire:])}))
    return Offer(step, f"A level {level} spell, {'of' if fire else 'not of'} fire")


def ask_for_saves(focus: Focus) -> Prompt:
    living = [each for each in focus.chosen if queries.alive(focus.state, each)]
    if not living:
        raise Refusal("Select the creatures that must save first.", code="no-target")
    who = ", ".join(each.name for each in living) if len(living) <= 3 else f"{len(living)} creatures"
    return Prompt(
        f"A save for {who}",
        lambda line: _read_save(focus, tuple(each.id for each in living), line),
        "5d6 ref 17",
        "Damage, save and DC. Add none if a success takes no damage, or an effect and its rounds, "
        "as in will 15 stunned 2.",
    )


def _read_save(focus: Focus, who: tuple[int, ...], line: str) -> Offer:
    found = _SAVE_LINE.fullmatch(" ".join(line.lower().replace(",", " , ").split()).replace(" , ", " "))
    if not found:
        raise Refusal("Name the save and its DC, as in 5d6 ref 17 or will 15.", code="no-save")
    kind = found["type"][:3] if found["type"].startswith("ref") else found["type"][:4]
    if not found["dc"]:
        raise Refusal(f"After the save comes its DC, as in {kind} 17.", code="no-dc")
    keys: dict[str, Any] = {"type": kind, "dc": int(found["dc"]), "damage": found["damage"] or None}
    words = (found["rest"] or "").split()
    if words and words[0] in _ON_A_SUCCESS:
        keys["half"] = _ON_A_SUCCESS[words.pop(0)]
    keys |= _read_effect(words)
    values = read(Save, keys)
    if values.get("damage"):
        read_hit_points(values["damage"])
    if values.get("effect"):
        values["traits"] = focus.effect_traits(values["effect"])
    step = Save(who=who, **values)
    return Offer(step, _describe(step))


def _read_effect(words: list[str]) -> dict[str, Any]:
    """Its name, and then perhaps how long it lasts."""
    start = next((n for n, word in enumerate(words) if word == "for" or not word[0].isalpha()), len(words))
    name, lasting = " ".join(words[:start]), " ".join(words[start:])
    if lasting and not name:
        raise Refusal("The damage comes before the save, as in 5d6 ref 17.", code="misplaced")
    if misplaced := _ON_A_SUCCESS.keys() & words:
        raise Refusal(f'"{min(misplaced)}" comes straight after the DC.', code="misplaced")
    if not lasting:
        return {"effect": name or None}
    return {"effect": name, "rounds": rounds_in(lasting.removeprefix("for"))}


def _describe(step: Save) -> str:
    said = f"{CHECKS[step.kind].title} DC {step.dc}"
    if step.damage:
        said += f": {step.damage} damage, {'half' if step.half else 'none'} on a success"
    if step.effect:
        lasting = f"for {step.rounds} round{'s' * (step.rounds != 1)}" if step.rounds else "until removed"
        does_nothing = ", only as a reminder" if step.traits == type(step.traits)() else ""
        said += f". On a failure, “{step.effect}” {lasting}{does_nothing}"
    return said
