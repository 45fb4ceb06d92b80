"""What a failed save does, from words such as `be stunned for 1d4 rounds and take 1d2 Con damage`."""

import re
from typing import Any, NamedTuple

from swimtracker.importers.blocks.phrases import (
    AMOUNT,
    DAMAGE,
    DURATION,
    SCORE,
    as_damage,
    as_rounds,
    rollable,
)
from swimtracker.importers.entries import Keys, without_empty

_ASLEEP = {"name": "asleep", "senseless": True}
_COWERING = {"name": "cowering", "cannot_act": True, "no_dex": True, "ac": -2}
_EFFECTS: dict[str, Any] = {
    **{
        name: name
        for name in (
            "blinded", "confused", "dazed", "dazzled", "deafened", "entangled", "exhausted", "fatigued",
            "frightened", "nauseated", "panicked", "paralyzed", "prone", "shaken", "sickened", "staggered",
            "stunned", "unconscious",
        )
    },
    "blind": "blinded", "blindness": "blinded", "confusion": "confused", "deafness": "deafened",
    "exhaustion": "exhausted", "fatigue": "fatigued", "nausea": "nauseated", "paralysis": "paralyzed",
    "slowed": "slow", "stun": "stunned", "daze": "dazed", "unconsciousness": "unconscious",
    "cower": _COWERING, "cowers": _COWERING,
    "asleep": _ASLEEP, "sleep": _ASLEEP, "fascinated": {"name": "fascinated", "cannot_act": True},
}  # fmt: skip
_NEED_NO_DURATION = ("prone", "fatigued", "exhausted")
CONDITION = rf"\b(?:{'|'.join(_EFFECTS)})\b"
_SCORE = rf"{SCORE}\b"
SCORE_DAMAGE = re.compile(
    rf"(?P<dice>{AMOUNT})(?: points?(?: of)?)? (?P<scores>{_SCORE}(?:(?:,| and|, and) {_SCORE}){{0,5}})"
    r"(?: (?:damage|drain))?",
    re.I,
)
_FILLER = re.compile(
    r"(?:[ ,;.]|(?:and|plus|be|being|becomes?|becoming|is|are|takes?|taking|suffers?|suffering|falls?|falling"
    r"|knocked|rendered|struck|instantly|immediately|also|weakened|else|the|target|victim|creature|they|it"
    r"|an additional)\b)*",
    re.I,
)
_DAMAGE = re.compile(DAMAGE, re.I)
_CONDITION = re.compile(
    rf"(?P<forever>permanent(?:ly)? )?(?P<word>{CONDITION})(?: (?:with|by|from|in) (?:the )?[a-z]+)?"
    rf"(?P<after> permanently)?(?: (?:for )?{DURATION})?",
    re.I,
)
_NO_AIR = re.compile(
    r"los(?:e|es|ing) the ability to breathe air(?P<water> \(?"
    r"(?:but|and) gains? the ability to breathe water\)?)?"
    rf" for {DURATION}",
    re.I,
)
# After these words, what was read happens only sometimes, or more than once.
_CHANGES_IT = re.compile(
    r" ?\(?(?:or|per|each|every|if|unless|when|instead|at the|after|on the)\b|/|[+×]", re.I
)
_FLAVOUR = re.compile(r"(?:by|from|as|with) [a-z '’-]{1,100}\.?$", re.I)


class Outcome(NamedTuple):
    keys: Keys
    rest: str  # the words that weren't read
    is_endless: bool = False  # it gives an effect, and doesn't say for how long


def read_outcome(words: str, name: str) -> Outcome:
    """Reads from the start, as far as it can. An effect with no name of its own takes `name`."""
    keys: Keys = {}
    position, is_endless = 0, False
    while True:
        filler = _FILLER.match(words, position)
        start = filler.end() if filler else position
        if found := SCORE_DAMAGE.match(words, start):
            is_read = _take_scores(keys, found)
        elif found := _DAMAGE.match(words, start):
            is_read = _take_damage(keys, found)
        elif found := _CONDITION.match(words, start):
            is_read = _take_effect(keys, _EFFECTS[found["word"].lower()], found)
            is_timed = found["span"] or found["forever"] or found["after"]
            is_endless = not is_timed and (
                is_endless or _EFFECTS[found["word"].lower()] not in _NEED_NO_DURATION
            )
        elif found := _NO_AIR.match(words, start):
            breathes = {"breathes": "water"} if found["water"] else {}
            is_read = _take_effect(keys, {"name": name, **breathes, "no_air": True}, found)
        if not found or not is_read:
            break
        position = found.end()
    if _CHANGES_IT.match(words, position):
        return Outcome({}, words)
    rest = words[start:].strip()
    is_flavour = keys and _FLAVOUR.match(rest) and not re.search(r"\b(?:long|if|spell|though|per)\b", rest)
    return Outcome(keys, "" if is_flavour else rest, is_endless and "rounds" not in keys)


def _take_scores(keys: Keys, found: re.Match[str]) -> bool:
    scores = [each[:3] for each in re.findall(_SCORE, found["scores"].lower())]
    dice = rollable(found["dice"], most=999)
    if not dice or keys.get("ability_damage", {}).keys() & scores:
        return False
    keys.setdefault("ability_damage", {}).update(dict.fromkeys(scores, dice))
    return True


def _take_damage(keys: Keys, found: re.Match[str]) -> bool:
    if "damage" in keys or not (damage := as_damage(found)):
        return False
    keys |= {"damage": damage.dice} | without_empty({"damage_type": damage.type})
    return True


def _take_effect(keys: Keys, effect: Any, found: re.Match[str]) -> bool:
    """An ability has one duration for all of its effects."""
    rounds = as_rounds(found) if found["span"] else None
    if "rounds" in keys and rounds != keys["rounds"]:
        return False
    if rounds and any(each in _NEED_NO_DURATION for each in keys.get("effect", ())):
        return False
    keys.setdefault("effect", []).append(dict(effect) if isinstance(effect, dict) else effect)
    keys |= {"rounds": rounds} if rounds else {}
    keys |= {"tags": ["sleep"]} if effect is _ASLEEP else {}
    return True
