"""A trait that isn't played: its words, the rolls that it bears on, and what it would add to them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from swimtracker.importers.blocks.lists import masked, sections
from swimtracker.importers.blocks.specials import reminder, sentences
from swimtracker.importers.entries import Keys, without_empty
from swimtracker.importers.pf1.prose import SAVE, save_in
from swimtracker.importers.pf1.traits import Trait

Rolls = dict[str, int]  # each roll that it bears on, and its bonus there; 0 for none that is plain


class _Common(NamedTuple):
    text: str
    rolls: Rolls
    is_action: bool = False
    figure_is_bonus: bool = False  # as in `bravery +2`


_ATTACK, _DEFENCE, _SAVE = {"attack": 0}, {"defence": 0}, {"save": 0}
# A block prints no paragraph for these.
_COMMON = {
    "all-around vision": _Common("It can't be flanked.", _DEFENCE),
    "attach": _Common("On a hit it holds on with no check, and loses its Dex to AC.", _ATTACK),
    "blood frenzy": _Common("Once it is wounded: +2 Str and Con, and −2 AC.", {"attack": 1, "defence": -2}),
    "blood rage": _Common("Once it is wounded: +2 Str and Con, and −2 AC.", {"attack": 1, "defence": -2}),
    "blink": _Common("Attacks on it may miss, as with the spell.", _DEFENCE),
    "blur": _Common("Attacks on it have a 20% miss chance.", _DEFENCE),
    "bravery": _Common("On Will saves against fear.", _SAVE, figure_is_bonus=True),
    "burn": _Common("A hit adds this fire, and a failed Reflex save sets the target alight.", _ATTACK),
    "capsize": _Common("It rams a boat: CMB against 25 or the captain's Profession (sailor).", {}, True),
    "channel resistance": _Common("On saves against channeled energy.", _SAVE, figure_is_bonus=True),
    "death roll": _Common("When it keeps its grip: this damage, and the victim is prone.", _ATTACK),
    "defensive training": _Common("+4 AC against giants.", {"defence": 4}),
    "earth mastery": _Common("+1 to hit and damage if both touch the ground; −4 at a swimmer.", _ATTACK),
    "energy drain": _Common("A hit gives negative levels. The save comes a day later.", _ATTACK),
    "favored enemy": _Common("Added to attacks and damage against that kind.", _ATTACK, figure_is_bonus=True),
    "fortification": _Common("The chance that a critical hit or a sneak attack is a plain hit.", _DEFENCE),
    "freedom of movement": _Common("Not in its figures: put the effect of that name on it.", _DEFENCE),
    "hardness": _Common("It comes off all damage, as for an object.", _DEFENCE | _SAVE),
    "hatred": _Common("+1 on attacks against its people's old enemies.", {"attack": 1}),
    "improved evasion": _Common("A failed Reflex save takes only half.", _SAVE),
    "improved uncanny dodge": _Common("It can't be flanked.", _DEFENCE),
    "light blindness": _Common("Bright light blinds it for 1 round, and then dazzles it.", {"attack": -1}),
    "light sensitivity": _Common("It is dazzled in bright light.", {"attack": -1}),
    "natural invisibility": _Common("Attacks on it have a 50% miss chance.", _DEFENCE),
    "orc ferocity": _Common("Once a day it fights on for 1 round below 0 hit points.", {}),
    "pounce": _Common("It can make a full attack at the end of a charge.", _ATTACK),
    "powerful charge": _Common("The damage of that attack on a charge.", _ATTACK),
    "pull": _Common("On a hit, a free CMB check drags the target closer.", _ATTACK),
    "push": _Common("On a hit, a free CMB check drives the target back.", _ATTACK),
    "rake": _Common("Extra attacks on one that it began its turn holding.", _ATTACK),
    "rend": _Common("Extra damage, once a round, if those attacks all hit one target.", _ATTACK),
    "smite evil": _Common("Against the one evil foe that it has chosen.", _ATTACK, True, True),
    "swallow whole": _Common("A grapple check swallows one that it began its turn holding.", {}, True),
    "trap sense": _Common("On Reflex saves and AC against traps.", _SAVE, figure_is_bonus=True),
    "vortex": _Common("A whirlpool, under water. Smaller creatures make Reflex saves.", {}, True),
    "water mastery": _Common(
        "+1 to hit and damage if both touch water; −4 if either is on land.", {"attack": 1}
    ),
}
_OTHER_NAMES = frozenset(
    [
        "bleed", "blood drain", "breath weapon", "constrict", "create spawn", "crush", "disease",
        "distraction",
        "drench", "engulf", "evasion", "ferocity", "grab", "heat", "incorporeal", "amorphous", "ink cloud",
        "paralysis", "poison", "rock catching", "rock throwing", "smother", "spittle", "sneak attack",
        "strangle", "trample", "uncanny dodge", "web", "whirlwind",
    ]
)  # fmt: skip

_ROLL_WORDS = {
    "attack": re.compile(r"\battacks?\b(?! of opp)|\bhit\b(?! points| [Dd]ice)"),
    "defence": re.compile(r"\bAC\b|\b[Aa]rmor [Cc]lass\b"),
    "save": re.compile(r"\bsav(?:es?|ing throws?)\b"),
}
_BONUS = re.compile(
    r"(?<![\w/])([+-]\d\d?) (?:(?:[a-z]+ )?(?:bonus|penalty) )?(?:on |to |(?=AC|Str|sav|attack roll))"
    r"((?:(?! [+-]\d)[^.;]){0,70})"
)
_END_OF_ROLLS = re.compile(r"\b(?!to hit|to its)(?:against|vs|when|while|if|made|for|but|to|checks?)\b")
_NEW_CLAUSE = re.compile(r", (?=it |she |he |the |this |an? )|\b(?:It|She|He) ")
_DEPENDS = re.compile(
    r"(?i)\b(?:against|vs|when|whenever|while|if|during|within|for \d|until|as long|in an?)\b"
)
_OTHERS = re.compile(
    r"(?i)\b(?:creatures?|targets?|victims?|foes?|opponents?|all(?:y|ies)|anyone|enemies|those|attackers?)\b"
)
_BEARS = {
    "attack": re.compile(
        r"(?i)\b(?:when(?:ever)?|if|each time)\b[^,.]{0,50}\b"
        r"(?:hits|strikes|damages|charges|confirms|bites)\b"
        r"|\b(?:hit|struck|damaged|bitten) by (?:an?|the|its|his|her) [^,.]{0,30}'s|\bon a "
        r"(?:successful )?(?:critical )?hit"
        r"|\b(?:additional|extra) (?:\S+ ){0,5}damage|\brage spell|\bghost touch|\bautomatic\w* \w+ damage|\b"
        r"(?:overcom|bypass|ignor)\w+ (?:\w+ )?damage reduction"
    ),
    "defence": re.compile(
        r"(?i)\b(?:creature|anyone|weapon|opponent|foe|attacker)s? (?:that |who )?(?:\w+ ){0,3}"
        r"(?:strik(?:es?|ing)|attack(?:s|ing)|hit(?:s|ting)|touch(?:es|ing)|damages|deals"
        r"|makes a melee)\b (?!by)"
        r"|\bthat (?:grapples|hits it)\b|miss chance|concealment|\binvisible|\b"
        r"(?:half|double|no) damage from|\battacks? (?:made )?against (?:it|him|her|an?|the)\b"
        r"|\b(?:is|when) (?:struck|hit|damaged)\b|takes (?:\w+ )?damage from an? \w+ (?:or \w+ )?weapon"
    ),
    "save": re.compile(
        r"(?i)^(?:(?!creature|victim|target|\bsav).){0,60}\b(?:is|are) (?:\w+ )?"
        r"(?:immune to|not affected by|unaffected by)"
        r"|\b(?:half|double|no) damage from|\btargeted (?:by|with)|\bspells? that (?:targets?|allows?)"
        r"|\b(?:re-?roll|rolls? twice)\b.{0,40}\bsav|\bheal(?:s|ed)\b.{0,40}\b"
        r"(?:fire|cold|acid|electricity)\b"
    ),
}
_LABELS = {"attack": "attacks", "defence": "AC", "save": "saves"}
_SAVE_NOTE = re.compile(r"(?:^|[,;] ?| )([+-]\d\d?) (?:\w+ ){0,2}(?:vs\.?|against|versus) ")
_OTHER_TOTAL = re.compile(r"\b(Fort|Ref|Will)\w* ([+-]\d\d?) ?\(([+-]\d\d?) ([^()]{1,100})\)")


def is_common_trait(name: str) -> bool:
    return name in _COMMON or name in _OTHER_NAMES


def is_worth_listing(trait: Trait) -> bool:
    """A bare name among the special qualities, such as `orc blood`, has no part in a fight."""
    if re.match(r"CL \d", trait.details) and not trait.text:
        return False  # a class and its caster level
    has_figures = re.search(r"\bDC|/day", trait.details) or (trait.name[:1] in "+-" and _rolls_in(trait.name))
    return bool(trait.place != "qualities" or trait.text or trait.name in _COMMON or has_figures)


def reminders_of(trait: Trait, timing: Keys, *, comes_with_hit: bool) -> list[Keys]:
    """An ability has one bonus, so a trait that adds different numbers to two rolls is listed twice."""
    common, words = _COMMON.get(trait.name), trait.in_words
    rolls = _rolls_in(words if trait.name[:1].isalpha() else trait.name)
    if trait.place == "aura" and not common:  # its figures are most often for those around it
        rolls = {roll: max(0, bonus) for roll, bonus in rolls.items()}
    if common:
        figures = re.findall(r"\+\d\d?(?![\dd])", trait.details)
        is_plain = common.figure_is_bonus and (len(figures) == 1 or (figures and common.is_action))
        usual = dict.fromkeys(common.rolls, int(figures[0])) if is_plain else common.rolls
        rolls = usual | {roll: bonus for roll, bonus in rolls.items() if bonus}
        words = words if trait.text or "bonus" in words else f"{words} {common.text}".strip()
    elif trait.place == "weaknesses" and re.match("vulnerab|suscept", trait.name):
        rolls = _DEFENCE | _SAVE | rolls
    elif trait.place == "defensive_abilities" and not trait.text and not rolls:
        rolls = _DEFENCE | _SAVE  # the block doesn't say what it guards against
    rolls = (_ATTACK if comes_with_hit else {}) | rolls
    save = save_in(trait.in_words)
    if "save" not in save and not re.search(r"\bDC", trait.details):
        save = {}  # the DC of a skill check
    keys: Keys = {"name": trait.name} | without_empty({"text": words}) | save | timing
    if comes_with_hit or not (common.is_action or timing if common else _is_action(trait, keys, rolls)):
        keys = {key: value for key, value in keys.items() if key != "action"} | {"passive": True}
    if trait.kind == "ex" and "dc" in keys:
        keys["tags"] = ["mundane"]
    by_bonus: dict[int, list[str]] = {}
    for roll, bonus in rolls.items():
        by_bonus.setdefault(bonus, []).append(roll)
    bearings: list[Keys] = [
        {"bears_on": kinds} | without_empty({"bonus": bonus}) for bonus, kinds in by_bonus.items()
    ]
    first, *others = bearings or [{}]
    shown = {"text": words or trait.name, "passive": True}
    return [
        keys | first,
        *({"name": f"{trait.name} ({_LABELS[each['bears_on'][0]]})"} | shown | each for each in others),
    ]


def _is_action(trait: Trait, keys: Keys, rolls: Rolls) -> bool:
    if trait.place == "weaknesses" or re.search(
        r"(?i)\bwhen [^,.]{0,40}\b(?:killed|slain|destroyed|dies)", trait.text
    ):
        return False
    if keys.keys() & {"action", "uses", "recharge"} or trait.kind == "sp" or "/day" in trait.details:
        return True
    if rolls or (trait.name.startswith(("death ", "+", "-")) and "gaze" not in trait.name):
        return False
    has_save = "dc" in keys or SAVE.search(trait.text)
    if trait.place == "special_attacks":
        return bool(has_save or not trait.text or re.search(r"\bcan\b", trait.text[:200]))
    return bool(has_save and trait.place in ("aura", ""))


def _rolls_in(words: str) -> Rolls:
    rolls: Rolls = {}
    for sentence in sentences(words.replace("’", "'")):
        for roll, bonus in _bonuses(sentence, words):
            rolls[roll] = bonus if rolls.get(roll, bonus) in (0, bonus) else rolls[roll]
        rolls = {roll: 0 for roll, pattern in _BEARS.items() if pattern.search(sentence)} | rolls
    return rolls


def _bonuses(sentence: str, paragraph: str) -> Iterator[tuple[str, int]]:
    """A bonus that depends on nothing is in the block's figures already."""
    for found in _BONUS.finditer(sentence):
        if not (_DEPENDS.search(sentence) or re.search(r"\b(?:rage|frenzy|action)\b", paragraph)):
            return
        bonus, on = int(found[1]), _END_OF_ROLLS.split(found[2])[0]
        named = [roll for roll, words in _ROLL_WORDS.items() if words.search(on)]
        clause = _NEW_CLAUSE.split(sentence[: found.start()])[-1]
        if _OTHERS.search(clause):
            yield from [("defence", 0)] * ("attack" in named and bonus < 0)
        elif re.search(r"\b(?:trip|grapple|bull rush|disarm|sunder|touch|ranged|melee) attack", on):
            continue
        elif named:
            yield from ((roll, bonus) for roll in named)
        elif re.match(r"(?:\w+ ){0,3}Str(?:ength)?\b(?! check|-based)", on) and bonus > 1:
            yield "attack", bonus // 2
        elif re.search(r"\bdamage\b", on):
            yield "attack", 0


def save_reminders(line: str) -> Iterator[Keys]:
    """From what follows the saves, as in `Will +3 (+5 vs. fear); +2 vs. poison and spells`."""
    for kind, usual, total, when in _OTHER_TOTAL.findall(line):
        yield _save_reminder(f"{kind} {total} {when}", int(total) - int(usual))
    for note, rest in sections(list(_SAVE_NOTE.finditer(masked(line)))[:10], line):
        yield _save_reminder((note[0].lstrip(",; ") + rest).partition(";")[0].strip(" ,."), int(note[1]))


def _save_reminder(words: str, bonus: int) -> Keys:
    return reminder(words[:120], f"Saves: {words[:500]}.", ["save"]) | without_empty({"bonus": bonus})
