"""What the GM is asked in a fight, and how the typed answers are read."""

import re
from typing import Any

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.amounts import read_hit_points
from swimtracker.core.durations import rounds_in
from swimtracker.core.engine import steps_of
from swimtracker.core.fields import fields_of, normalize, read
from swimtracker.core.model.state import Encounter
from swimtracker.core.offers import Focus, Offer, Preview, Prompt
from swimtracker.core.options import preview, try_offer
from swimtracker.core.refusal import Refusal
from swimtracker.core.ruleset import Ruleset
from swimtracker.d20.attack_offers import adjusted
from swimtracker.d20.model import Attack, Cast, D20Creature, MakeAttack, Save
from swimtracker.d20.ruleset import rules_of

_USUAL_UNLISTED = 5  # so many get a button
_SWITCHES = {"nonlethal": {"nonlethal": True}, "all": {"full": True}, "no-grab": {"grab": False}}


def weapon_choices(state: Encounter, creature: D20Creature) -> tuple[str, ...]:
    unlisted = rules_of(state).attacks.unlisted[:_USUAL_UNLISTED]
    return tuple(dict.fromkeys(each.title for each in (*creature.attacks, *unlisted)))


def read_attack_line(
    state: Encounter, creature: D20Creature, line: str
) -> tuple[Attack | None, dict[str, Any]]:
    """The weapon that the line names, if any, and the fields of the step that it sets.

    As in "+2", "long nonlethal" or "ranged piercing -4". The start of a word is enough.
    """
    line = f" {' '.join(normalize(line).replace('−', '-').replace(',', ' ').split())} "
    listed = {normalize(attack.title): attack for attack in reversed(creature.attacks)}
    unlisted = {frozenset(each.title.split()): each for each in rules_of(state).attacks.unlisted}
    vocabulary = list(dict.fromkeys(word for each in unlisted.values() for word in each.title.split()))
    weapons = []
    for name in sorted(listed, key=len, reverse=True):  # first, since "+1 longsword" holds no modifier
        if f" {name} " in line:
            weapons.append(listed[name])
            line = line.replace(f" {name} ", " ", 1)
    words: set[str] = set()
    changes: dict[str, Any] = {}
    for word in line.replace(" no grab ", " no-grab ").split():
        if re.fullmatch(r"([+-][0-9]{1,3})+", word):
            total = changes.get("modifier", 0) + sum(map(int, re.findall(r"[+-][0-9]+", word)))
            changes |= read(MakeAttack, {"modifier": total})
        elif (meant := _meaning(word, [*listed, *vocabulary, *_SWITCHES])) in listed:
            weapons.append(listed[meant])
        elif meant in _SWITCHES:
            changes |= _SWITCHES[meant]
        else:
            words.add(meant)
    if weapons and (variant := listed.get(" ".join([*words, normalize(weapons[0].name)]))) and words:
        weapons[0], words = variant, set()  # as in "spear thrown"
    if words and frozenset(words) not in unlisted:
        kinds = [each.title for key, each in unlisted.items() if len(key) == 1]
        code = "conflict" if words & set(kinds) else "missing"
        raise Refusal(f"Name one kind of damage: {', '.join(kinds[:-1])} or {kinds[-1]}.", code=code)
    weapons += [unlisted[frozenset(words)]] if words else []
    if len(set(weapons)) > 1:
        raise Refusal("Name one listed attack, or one kind of damage.", code="conflict")
    return next(iter(weapons), None), changes


def _meaning(word: str, known: list[str]) -> str:
    if word[0].isdigit():
        raise Refusal("The roll is asked for next. A modifier needs its sign, as in +2.", code="no-sign")
    found = [each for each in known if any(part.startswith(word) for part in each.split())]
    # "spe" is the spear, and not the thrown one; "thr" is the word, and not all that begin with it.
    found = [each for each in found if each.startswith(word)] or found
    shortest = min(found, key=len, default="")
    if shortest and (word == shortest or all(f"{each} ".startswith(f"{shortest} ") for each in found)):
        return shortest
    if found:
        raise Refusal(f'"{word}" could be {" or ".join(found)}.', code="ambiguous")
    raise Refusal(f'"{word}" is none of these: {", ".join(known)}.', code="unknown")


def asking_about_bypass(
    state: Encounter, offer: Offer, attacker: D20Creature, weapon: Attack | None, target: D20Creature
) -> Offer:
    """Only where the target has a defence that the weapon might overcome."""
    if not (defence := rules_of(state).defences.bypass_question(attacker, target, weapon)):
        return offer

    def answer(line: str) -> Offer:
        word = normalize(line)
        if not (word and ("yes".startswith(word) or "no".startswith(word))):
            raise Refusal("Type y or n. The roll comes next.", code="unknown")
        return adjusted(offer, target, bypass=word[0] == "y")

    using = "attack" if weapon is None else weapon.name or f"{weapon.title} attack"
    title = f"Does {attacker.name}'s {using} overcome {defence}?"
    return replace(offer, ask=Prompt(title, answer, "y or n", choices=("yes", "no"), default="no"))


CAST = "fight.cast"  # the id of a command
_SAVE_LINE = (
    r"(?P<damage>.*?) ?(?<![a-z])(?P<type>{})(?![a-z]) ?(?:dc)? ?(?P<dc>[0-9]{{1,4}})?(?: (?P<rest>.*))?"
)
_ON_A_SUCCESS = {"half": True, "none": False, "negates": False}


def casting_offer(focus: Focus) -> Preview:
    """It stands out only where a check is called for."""
    state, step = focus.state, steps_of(focus.state.rules)[Cast.do]()
    asked = cast_a_spell(focus)
    if isinstance(asked, Offer):
        return try_offer(state, asked)
    option = preview(state, step)
    kinds = [(state.rules.checks[each.check], each.dc.total) for each in option.checks]
    note = " · ".join(f"{kind.title} DC {dc} + level" for kind, dc in kinds if not kind.routine)
    return Preview(
        Offer(step, "Cast a spell…", CAST, ask=asked, note=note, likely=bool(note)), option.refusal
    )


def cast_a_spell(focus: Focus) -> Offer | Prompt:
    """The level is asked for only where it may matter. A swimmer can go under on its Swim check."""
    kind = steps_of(focus.state.rules)[Cast.do]
    if not (focus.actor.is_gripped or queries.swimming(focus.state, focus.actor)):
        return Offer(kind(), "Cast a spell", CAST, likely=False)
    return Prompt(
        f"What level of spell does {focus.actor.name} cast?",
        lambda line: _read_spell(kind, line),
        "2, or 3 fire",
        "Add fire for a fire spell. Any other words go in the log as its name.",
    )


def _read_spell(kind: type[Cast], line: str) -> Offer:
    level, *words = line.split() or [""]
    if not re.fullmatch("[0-9]", level):
        raise Refusal("Begin with the spell's level, from 0 to 9.", code="no-level")
    fire = bool(words) and normalize(words[0]) == "fire"
    step = kind(**read(kind, {"level": int(level), "fire": fire, "text": " ".join(words[fire:])}))
    return Offer(step, f"A level {level} spell, {'of' if fire else 'not of'} fire")


def ask_for_saves(focus: Focus) -> Prompt:
    living = [each for each in focus.chosen if queries.alive(focus.state, each)]
    if not living:
        raise Refusal("Select the creatures that must save first.", code="no-target")
    who = ", ".join(each.name for each in living) if len(living) <= 3 else f"{len(living)} creatures"
    kinds = _save_kinds(focus.state)
    return Prompt(
        f"A save for {who}",
        lambda line: _read_save(focus, tuple(each.id for each in living), line),
        f"5d6 {kinds[1]} 17",
        "Damage, save and DC. Add none if a success takes no damage, or an effect and its rounds, "
        f"as in {kinds[2]} 15 stunned 2.",
    )


def _save_kinds(state: Encounter) -> tuple[str, ...]:
    return fields_of(steps_of(state.rules)[Save.do])["type"].choices


def _read_save(focus: Focus, who: tuple[int, ...], line: str) -> Offer:
    rules, kinds = focus.state.rules, _save_kinds(focus.state)
    names = {name: kind for kind in kinds for name in (rules.checks[kind].title.lower(), kind)}
    line = " ".join(line.lower().replace(",", " , ").split()).replace(" , ", " ")
    if not (found := re.fullmatch(_SAVE_LINE.format("|".join(names)), line)):
        raise Refusal(f"Name the save and its DC, as in 5d6 {kinds[1]} 17 or {kinds[2]} 15.", code="no-save")
    kind = names[found["type"]]
    if not found["dc"]:
        raise Refusal(f"After the save comes its DC, as in {kind} 17.", code="no-dc")
    keys: dict[str, Any] = {"type": kind, "dc": int(found["dc"]), "damage": found["damage"] or None}
    words = (found["rest"] or "").split()
    if words and words[0] in _ON_A_SUCCESS:
        keys["half"] = _ON_A_SUCCESS[words.pop(0)]
    keys |= _read_effect(words)
    values = read(steps_of(rules)[Save.do], keys)
    if values.get("damage"):
        read_hit_points(values["damage"])
    step = steps_of(rules)[Save.do](who=who, **values)
    return Offer(step, _describe(rules, step))


def _read_effect(words: list[str]) -> dict[str, Any]:
    """Its name, and then perhaps how long it lasts."""
    start = next((n for n, word in enumerate(words) if word == "for" or not word[0].isalpha()), len(words))
    name, lasting = " ".join(words[:start]), " ".join(words[start:])
    if lasting and not name:
        raise Refusal("The damage comes before the save.", code="misplaced")
    if misplaced := _ON_A_SUCCESS.keys() & words:
        raise Refusal(f'"{min(misplaced)}" comes straight after the DC.', code="misplaced")
    if not lasting:
        return {"effect": name or ()}
    return {"effect": name, "rounds": rounds_in(lasting.removeprefix("for"))}


def _describe(rules: Ruleset, step: Save) -> str:
    said = f"{rules.checks[step.kind].title} DC {step.dc}"
    if step.damage:
        said += f": {step.damage} damage, {'half' if step.half else 'none'} on a success"
    for effect in step.effect:
        lasting = f"for {step.rounds} round{'s' * (step.rounds != '1')}" if step.rounds else "until removed"
        does_nothing = ", only as a reminder" if normalize(effect.name) not in rules.presets else ""
        said += f". On a failure, “{effect.name}” {lasting}{does_nothing}"
    return said
