"""The verbs of the one line in a d20 game: attacks, grapples, abilities, spells and saves."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, cast

from msgspec.structs import replace

from swimtracker.core import queries
from swimtracker.core.engine import steps_of
from swimtracker.core.fields import fields_of, normalize, read
from swimtracker.core.line.arguments import Arguments, Incomplete, one_of, read_arguments
from swimtracker.core.line.names import creatures_at, names
from swimtracker.core.line.verbs import out_of_turn, own_fields, read_action
from swimtracker.core.line.words import Words, as_typed, best_matches, split
from swimtracker.core.model.state import Creature
from swimtracker.core.offers import Focus, Offer, Prompt, Verb
from swimtracker.core.refusal import Refusal
from swimtracker.d20 import attack_offers, offers
from swimtracker.d20.abilities import of_save, usable
from swimtracker.d20.areas import aim_of, likely_targets
from swimtracker.d20.attack_offers import strike, target_of, try_attack
from swimtracker.d20.model import Ability, Attack, Cast, D20Creature, Grapple, MakeAttack, Save, Use
from swimtracker.d20.power_offers import Picks, group_of, in_its_pool, power_offer, spell_offer, summary
from swimtracker.d20.ruleset import USUAL_UNLISTED, rules_of

_ONE_KEY = 9  # with no more targets than this, each digit is one of them
_NO_HALF = ("none", "negates")


def fight_verbs(focus: Focus) -> list[Verb]:
    found = [Verb("saving throw", _read_save, Save.do, is_bare=True, is_default=True)]
    return [*found, *_power_verbs(focus), *_attack_verbs(focus)] if focus.state.current else found


def _attack_verbs(focus: Focus) -> Iterator[Verb]:
    attack, creature = MakeAttack.do, cast(D20Creature, focus.actor)
    suggested = [each.title for each in rules_of(focus.state).attacks.suggested(focus.state)]
    for title, weapon in _by_title(creature.attacks).items():
        yield Verb(title, partial(_read_attack, weapon, {}), attack, rank=0)
    for title, keys in _usual_unlisted(focus).items():
        group = attack if title in suggested else ""  # after "attack", each verb of its group is a choice
        yield Verb(title, partial(_read_attack, None, keys), group, is_listed=False)
    yield Verb(attack, partial(_read_attack, None, {}), attack, is_default=True)
    yield Verb("", _read_bare_attack, is_bare=True)
    if creature.attacks:
        full_attack = creature.attacks[0].full_name.lower()
        yield Verb(full_attack, partial(_read_attack, None, {"full": True}), attack, is_listed=False)
    yield Verb("provoke", _read_provoking, aliases=("aoo", "opportunity"), is_listed=False)
    yield Verb(Grapple.do, _read_grapple, Grapple.do, is_default=True)


def _power_verbs(focus: Focus) -> Iterator[Verb]:
    creature, spells = cast(D20Creature, focus.actor), rules_of(focus.state).spells
    own = {normalize(each.name): each for each in usable(creature)}
    for ability in own.values():
        yield Verb(ability.name, partial(read_power, ability, None), group_of(focus.state, ability), rank=0)
    # A player's sheet may not say that they cast. For any other, "haste" is more likely the effect.
    may_cast = spells.is_caster(creature) or creature.side == "party"
    for name in (each for each in spells.names if each not in own):
        rank = 1 if may_cast and spells.could_know(creature, name) else 2
        yield Verb(name, partial(_read_spell, name), Cast.do, rank, is_listed=False)
    yield Verb(Cast.do, _read_unknown_spell, Cast.do, rank=2, is_default=True)
    yield Verb(Use.do, _no_such_power, Use.do, rank=2, is_listed=False, is_default=True)


# Attacks


def _by_title(attacks: Sequence[Attack]) -> dict[str, Attack]:
    """The first of each."""
    found: dict[str, Attack] = {}
    for each in attacks:
        found.setdefault(each.title, each)
    return found


def _usual_unlisted(focus: Focus) -> dict[str, dict[str, Any]]:
    """The fields of the step that each title stands for."""
    unlisted = rules_of(focus.state).attacks.unlisted
    usual = [each for at, each in enumerate(unlisted) if at < USUAL_UNLISTED or each.name]
    if cast(D20Creature, focus.actor).attacks:  # its own weapons take the place of those with a name
        usual = [each for each in usual if not each.name]
    return {each.title: {key: value for key, value in each.step_keys().items() if value} for each in usual}


def _read_attack(weapon: Attack | None, changes: dict[str, Any], focus: Focus, words: Words) -> Offer:
    state, creature = focus.state, cast(D20Creature, focus.actor)
    kind = steps_of(state.rules)[MakeAttack.do]
    weapon, words = (weapon, words) if weapon else _weapon_in(focus, words)
    found = read_arguments(focus, own_fields(kind, "with", "routine", "target"), words, ())
    target, changes = _target(focus, found), changes | found.values
    described = kind(target=target.id, **changes).unlisted()
    if weapon and described:
        raise Refusal("Name one listed attack, or one kind of damage.", code="conflict")
    is_its_turn = creature.id == state.turn
    weapon = weapon or described
    if not weapon and is_its_turn and attack_offers.is_run_by_the_gm(state, creature):
        best = attack_offers.best_attacks(state, creature, target, **changes)
        offer = best[0].offer if best else strike(state, creature, creature.attacks[0], target, **changes)
        return _saying(offer, found, None)
    at_hand = (
        attack_offers.weapon_at_hand(state, creature, target)
        if is_its_turn
        else attack_offers.weapon_for_opportunity(state, creature)
    )
    if not (weapon := weapon or at_hand):
        others = [e for e in rules_of(state).attacks.suggested(state) if not (e.name and creature.attacks)]
        ways = ["with " * bool(words) + each.title for each in (*creature.attacks, *others)]
        raise Incomplete(f"What does {creature.name} strike {target.name} with?", ways)
    offer = strike(state, creature, weapon, target, **changes)
    if is_its_turn and (refusal := try_attack(state, offer, target).refusal) and refusal.code == "too-far":
        plain = replace(offer, ask=None)
        closing = attack_offers.close_in(
            state, creature, target, [weapon], lambda now, _: [try_attack(now, plain, target)]
        )
        if closing and any(check.other for check in closing.checks):
            offer = attack_offers.asking_about_bypass(state, closing.offer, creature, weapon, target)
    return _saying(offer, found, described)


def _weapon_in(focus: Focus, words: Words) -> tuple[Attack | None, Words]:
    """The attack that follows "with" or begins the words, and the other words. Its own come first."""
    at = next((n for n, word in enumerate(words) if word.text == "with"), len(words))
    for known in (cast(D20Creature, focus.actor).attacks, rules_of(focus.state).attacks.unlisted):
        by_title = _by_title(known)
        count, titles = best_matches(words[at + 1 :], by_title, leading=False)
        if titles:
            return by_title[min(titles, key=len)], [*words[:at], *words[at + 1 + count :]]
        # An unlisted one with no name is read from the keys of the step.
        for weapon in (each for each in by_title.values() if each.name):
            title = [word.text for word in split(weapon.title)]
            if [word.text for word in words[: len(title)]] == title:
                return weapon, words[len(title) :]
    return None, words


def _target(focus: Focus, found: Arguments) -> D20Creature:
    if len(found.named) > 1:
        raise Refusal("Name one creature.", code="conflict")
    return cast(D20Creature, one_of(focus, found.everyone)) if found.named else target_of(focus, "Say whom.")


def _saying(offer: Offer, found: Arguments, described: Attack | None) -> Offer:
    """The title gains each word that it doesn't have yet."""
    said = [
        each for each in found.said if not (described and each in described.title.split()) and each != "all"
    ]
    return replace(offer, title=", ".join([offer.title, *said]), command="")


def _read_bare_attack(focus: Focus, words: Words) -> Offer:
    """As in "flank +1" and "piercing skum". A name alone is no attack."""
    fields = own_fields(
        steps_of(focus.state.rules)[MakeAttack.do], "with", "routine", "target", "damage_type"
    )
    if not read_arguments(focus, fields, words[:1], ()).values:
        raise Refusal("This is no attack.", code="unknown")
    return _read_attack(None, {}, focus, words)


def _read_provoking(focus: Focus, words: Words) -> Offer:
    """The attack is by the one that is named, or else by the actor's enemy."""
    count, named = creatures_at(focus.state, words)
    enemies = [each for each in named if not queries.allied(each, focus.actor)]
    attacker = one_of(focus, enemies) if enemies else target_of(focus, "Say who makes the attack.")
    words, usual = words[count:] if enemies else words, _usual_unlisted(focus)
    count, titles = best_matches(words, usual)
    keys, rest = (usual[titles[0]], words[count:]) if len(titles) == 1 else ({}, words)
    return _read_attack(None, keys, replace(focus, actor=attacker, enemy=focus.actor), rest)


def _read_grapple(focus: Focus, words: Words) -> Offer:
    """With one that it holds already, it keeps that hold."""
    kind = steps_of(focus.state.rules)[Grapple.do]
    found = read_arguments(focus, own_fields(kind, "target"), words)
    target = _target(focus, found)
    if target.holder == focus.actor.id and target.is_gripped and not fields_of(kind)["target"].required:
        offer = Offer(kind(**found.values, **out_of_turn(focus)), f"Keep grappling {target.name}")
    else:
        offer = offers.grapple(focus, target, **found.values, **out_of_turn(focus))
    return _saying(offer, found, None)


# Abilities and spells


def read_power(ability: Ability, learned: Mapping[str, int] | None, focus: Focus, words: Words) -> Offer:
    fields = own_fields(steps_of(focus.state.rules)[Use.do], "with", "targets")
    moves = ability.must_move
    if ability.move is None or moves:
        fields = [each for each in fields if (each.key in ("to", "feet")) == moves]
    found = read_arguments(focus, fields, words, ["feet"] * moves, has_picks=not moves)
    if moves and "to" not in found.values:
        raise Incomplete("Say which way.", fields[0].choices)
    picks = _toggled(_named_targets(focus, ability, found) or likely_targets(focus, ability), found.picks)
    if aim_of(ability) and ability.is_played and not picks:
        raise Incomplete(
            "Say whom.", (each.name for each in focus.state.creatures if each is not focus.actor)
        )
    return _saying(power_offer(focus, ability, picks, found.values, learned), found, None)


def _named_targets(focus: Focus, ability: Ability, found: Arguments) -> Picks:
    """Where it takes one target, "skum" is one of them."""
    takes_several = aim_of(ability) in ("foes", "allies", None) or ability.shots > 1
    named = found.everyone if takes_several else [one_of(focus, each) for each in found.named]
    is_harmful = aim_of(ability) in ("foe", "foes")
    return [(each, not (is_harmful and each is focus.actor and len(named) > 1)) for each in named]


def _toggled(picks: Picks, numbers: list[str]) -> Picks:
    picks = list(picks)
    for number in map(int, "".join(numbers) if len(picks) <= _ONE_KEY else numbers):
        if not 0 < number <= len(picks) or len(picks) < 2:
            raise Refusal(f"There is no target number {number} to tick or untick.", code="unknown")
        creature, is_meant = picks[number - 1]
        picks[number - 1] = creature, not is_meant
    return picks


def _read_spell(name: str, focus: Focus, words: Words) -> Offer:
    return spell_offer(focus, name, lambda ability, figures: read_power(ability, figures, focus, words))


def _read_unknown_spell(focus: Focus, words: Words) -> Offer:
    """Its name runs up to "on". With only a level, it is nameless and isn't remembered."""
    state, caster = focus.state, cast(D20Creature, focus.actor)
    if not words:
        raise Incomplete("Type the spell's name.")
    if words[0].is_number:
        return read_action(steps_of(state.rules)[Cast.do], focus, words)
    count = next((at for at in range(1, len(words)) if words[at].text == "on"), len(words))
    kind, name = rules_of(state).abilities.kind, as_typed(words, count)
    word = kind.level_word()

    def with_level(line: str) -> Offer:
        typed = re.fullmatch(r"\s*([0-9]{1,2})\s*(fire|fir|fi|f)?\s*", line, re.IGNORECASE)
        if not typed:
            raise Refusal(f"Type its {word}, as in 2. For a fire spell, type 2 fire.", code="no-level")
        keys = {"name": name, "level": int(typed[1]), "damage_type": typed[2] and "fire"}
        return read_power(in_its_pool(caster, kind(**read(kind, keys))), {}, focus, words[count:])

    ask = Prompt(f"What {word} of spell is {name}?", with_level, "2, or 3 fire")
    offer = with_level("0")
    return replace(offer, title=f"Cast “{name}”", ask=ask, note=f"new here: asks once for its {word}")


def _no_such_power(focus: Focus, words: Words) -> Offer:
    raise Refusal(f"{focus.actor.name} has no such power.", code="unknown")


# Saves


def _read_save(focus: Focus, words: Words) -> Offer:
    """As in "7d6 elec ref 18 skum" and "will 15 stunned 2". Any damage comes before the save."""
    state, kind = focus.state, steps_of(focus.state.rules)[Save.do]
    saves = fields_of(kind)["type"]
    spellings = {normalize(word) for word in (*saves.choices, *saves.about.names)}
    at = next((n for n, word in enumerate(words) if word.text in spellings), None)
    if at is None:
        example = f"Name the save and its DC, as in 5d6 {saves.choices[1]} 17 or {saves.choices[-1]} 15."
        raise Refusal(example, code="no-save")
    no_half = [word for word in words[at:] if word.text in _NO_HALF]
    before = read_arguments(focus, own_fields(kind), words[:at], ["damage"])
    after = read_arguments(
        focus, own_fields(kind), [e for e in words[at:] if e not in no_half], ["dc", "rounds"]
    )
    if twice := before.values.keys() & after.values.keys():
        raise Refusal(f"{fields_of(kind)[min(twice)].about.label} is given twice.", code="given-twice")
    values = before.values | after.values | ({"half": False} if no_half else {})
    if "dc" not in values:
        raise Incomplete(f"After the save comes its DC, as in {words[at].text} 17.")
    if "rounds" in values and "effect" not in values:
        raise Refusal("The damage comes before the save, and rounds after an effect.", code="misplaced")
    creatures: list[Creature] = [*before.everyone, *after.everyone] or list(focus.chosen)
    if not (living := [each for each in dict.fromkeys(creatures) if queries.alive(state, each)]):
        raise Incomplete("Say whom.", (each.name for each in state.creatures))
    step = kind(who=tuple([each.id for each in living]), **values)
    return Offer(step, f"A save for {names(living)}", figures=summary(of_save(state, step)))
