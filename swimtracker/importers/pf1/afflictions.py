"""Poisons, diseases and curses: `Bite—injury; save Fort DC 14; frequency 1/round for 4 rounds; …`."""

import re
from typing import NamedTuple

from swimtracker.importers.blocks.phrases import as_number, dc_in
from swimtracker.importers.blocks.specials import sentences
from swimtracker.importers.entries import Keys
from swimtracker.importers.pf1.outcomes import read_outcome
from swimtracker.importers.pf1.traits import Trait

_SAVE = re.compile(
    r"(?:\bsave:? )?(?:(?P<kind>fort|ref|will)[a-z]*\.? (?:save )?\(?(?:DC ?)?(?P<dc>\d\d?)\)?"
    r"|DC (?P<dc_first>\d\d?)(?: (?P<kind_last>fort|ref|will)[a-z]*)?)"
    r"(?: negates)?(?: \([^()]{0,80}\))?(?=[;,.]? (?:onset|freq(?:uency)?|effect)(?![a-z]))",
    re.I,
)
_LABEL = re.compile(
    r"(?:^|[;,.]? )(onset|freq(?:uency)?|(?:initial |secondary )?effect|cure)(?:[:.]? |(?=\d))", re.I
)
_IN_ROUNDS = re.compile(r"(?:1|once) ?(?:/|per) ?(?:round|rd\.?) for ([1-9]\d?) (?:rounds?|rds?)", re.I)
_CURE = re.compile(r"(\d|one|two|three) (?:consecutive |cons\.? )?sav", re.I)
_OWN_NAME = re.compile(r"([A-Z][A-Za-z'’ -]{2,40}):")
# As older Hero Lab prints one.
_SHORT_FORM = re.compile(
    r"Poison deals (?P<effect>[^;]{1,80}?), (?P<frequency>1/[^,]{1,40}), (?P<cure>cure .{1,40})"
)
_WAYS = re.compile(r"(?i)\b(?:injury|contact|inhaled|ingested)\b")


class Affliction(NamedTuple):
    keys: Keys
    delivery: str  # as in `Bite-injury`
    other_text: str  # the sentences before and after it
    is_whole: bool


def read_affliction(trait: Trait, creature: str) -> Affliction | None:
    if not re.search("[Ee]ffect|[Ff]req|[Oo]nset|cure", trait.in_words):
        return None
    text = trait.text if _SAVE.search(trait.text) else trait.details
    if (short := _SHORT_FORM.match(trait.text)) and (dc := dc_in(trait.details)):
        text = f"save Fort DC {dc}; frequency {short['frequency']}; effect {short['effect']}; {short['cure']}"
    if not (save := _SAVE.search(text)):
        return None
    *before, delivery = sentences(text[: save.start()]) or [""]
    if any("following" in each for each in before):
        return None  # one of several that it may have
    line, *after = sentences(text[save.end() :])
    pieces = _LABEL.split(line.rstrip("."))
    given: dict[str, str] = {}
    for label, value in zip(pieces[1::2], pieces[2::2], strict=True):
        given.setdefault(label.lower().replace("frequency", "freq"), value)
    family = _family(trait, delivery, given)
    own_name = _OWN_NAME.match(delivery)
    name = trait.name
    if name in ("poison", "venom"):
        name = f"{creature} poison"
    elif name == "disease" and own_name and own_name[1].lower() != "disease":
        name = own_name[1].lower()
    keys: Keys = {
        "name": name,
        "save": (save["kind"] or save["kind_last"] or "fort").lower(),
        "dc": int(save["dc"] or save["dc_first"]),
        "tags": [
            family,
            *["contact"] * (family == "poison" and _WAYS.findall(delivery.lower()) == ["contact"]),
        ],
    }
    has_onset = not re.match("(?i)immediate|instant|none|-|$", given.get("onset", ""))
    outcome = read_outcome(given.get("effect", ""), name)
    rounds, cure = _IN_ROUNDS.match(given.get("freq", "")), _CURE.match(given.get("cure", ""))
    is_whole = False
    if family == "poison" and not has_onset and (rounds or outcome.keys):
        keys |= outcome.keys | {"tags": keys["tags"]} | ({"half": False} if "damage" in outcome.keys else {})
        if rounds:
            keys["frequency"] = int(rounds[1])
            keys |= {"rounds": "1"} if outcome.is_endless else {}
            is_whole = bool(outcome.keys and not outcome.rest and (cure or "cure" not in given))
        if rounds and cure:
            keys["cure"] = as_number(cure[1])
    else:
        keys["effect"] = [name]  # only a reminder: its course is longer than a fight
    if not is_whole:
        course = line.strip(" ;,.")
        keys["text"] = f"{course[:1].upper()}{course[1:]}."
    return Affliction(
        keys,
        delivery if _WAYS.search(delivery) or not trait.details else trait.details,
        " ".join([*before, *after]),
        is_whole,
    )


def _family(trait: Trait, delivery: str, given: dict[str, str]) -> str:
    for words in (f"{trait.name} {delivery}".lower(), trait.text.lower()):
        if found := re.search(r"curse|disease|poison|venom|toxi[cn]", words):
            return found[0] if found[0] in ("curse", "disease") else "poison"
    if not _WAYS.search(delivery):
        return "curse"
    return "poison" if re.search("round|minute", given.get("freq", "")) else "disease"
