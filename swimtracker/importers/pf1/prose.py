"""The save in the words of a special ability, what failing it does, and when the ability can be used."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from swimtracker.importers.blocks import phrases
from swimtracker.importers.blocks.lists import parts
from swimtracker.importers.blocks.phrases import AREA, DAMAGE, DICE, FEET, RECHARGE, SCORE, USES, rollable
from swimtracker.importers.blocks.specials import sentences
from swimtracker.importers.entries import Keys, without_empty
from swimtracker.importers.formats.tidy import joined
from swimtracker.importers.pf1.outcomes import CONDITION, Outcome, read_outcome
from swimtracker.importers.pf1.traits import Trait

_KIND = r"(?:Fort(?:itude)?|Ref(?:lex)?|Will)\b\.?"
_THROW = r"sav(?:e|ing throw)"
SAVE = re.compile(
    rf"\bDC ?\d\d? {_KIND}(?: {_THROW})?|\b{_KIND}(?: {_THROW})?,? (?:\(DC ?\d\d?\)|\(?DC ?\d\d?\b(?! ?\+))"
    rf"|\b{_KIND} {_THROW}"
)
_ACTION = re.compile(
    r"\b(?:as|with|takes?|using|requires|is|spend(?:ing)?) an? (standard|move|full-round|swift|free"
    r"|immediate)"
    r" action|\((?:an? )?(standard|move|full-round|swift|free) action",
    re.I,
)
_VICTIM_ACTS = re.compile(
    r"(?i)\b(?:(?<!the )creature|victim|target|character|opponent)s? (?:\w+ )?(?:can|may)\b"
)
_MOST_SENTENCES_BEFORE = 3  # a later save is for some further consequence
_ACTIONS = {"full-round": "full", "swift": "free", "immediate": "free"}
_TAGS = re.compile(r"\b(mind-? ?affecting|fear|poison|disease|death|sleep|curse|polymorph|sonic)\b", re.I)
_SAYS_TAGS = re.compile(
    r"\b(?:is an?|are) (?:[a-z-]{1,20},? ){1,6}"
    r"(?:[ea]ffects?|compulsion|attack|ability)\b(?! and)[^,;]{0,60}$",
    re.I,
)
_ONE_PART = re.compile(r"\b(?:(?:element|part|portion|component|effect) of|(?:side|secondary) effect)\b")
_ONLY_EXPLAINS = re.compile(
    r"^(?:The|This|These|Its|Her|His|All)\b[^.]{0,60}\b(?:is|are) \w{3,12}[- ]?based\b|\bcasts? spells as\b"
    r"|^The (?:save )?DCs? includes?\b"
)
_NOT_AGAIN = re.compile(
    r"(?:\bimmune to|(?:cannot|can['’]t) be affected|\bnot subject to)\b.{0,120}\b"
    r"(?:24 hours|(?:1|one) (?:day|hour))",
    re.I,
)
_EITHER_WAY = re.compile(r"(?i)whether|regardless|affected by this \w+ or|succeeds? or fails?|pass or fail")
_REPEATS = re.compile(
    r"(?i)^(?=.{0,200}\b(?:each|every) round).{0,200}\b(?:new|another) (?:DC \d+ )?(?:\w+ )?sav.{0,60}\b"
    r"(?:end|recover)"
)
_RULE_WORDS = re.compile(
    rf"\d|{CONDITION}|\b(?:immune|only|unless|if|cannot|can['’]t|bonus|penalty|saves?|saving|damage|spell|must"
    r"|except|no effect|not affect\w*|unaffected|grappl\w+|until|ends?|as long as|functions|check|instead)\b",
    re.I,
)
_OR_ELSE = re.compile(
    r"\)?(?: (?:each|every) round)?(?: (?:on|at the \w+ of) [^,.]{1,30}? turn)?,? "
    r"(?:or|to (?:avoid|resist)|; (?:on a )?fail\w+,?) "
)
_UNLESS = re.compile(
    r"\b(?:becomes?|is|are|takes?|falls?) (?P<outcome>(?:(?! is | are ).){3,100}?)"
    r"(?: unless (?:it|they|he|she) \w+(?: on| at| with)? an?(?: successful)? | if "
    r"(?:it|they) fails? an? | \()$"
)
_ON_FAILURE = re.compile(
    r"(?:If|On a fail|Those (?:who|that) fail|(?:A|Any) \w+ that fails|\w+ that fail|Failure)"
    r"[^,.]{0,50}?(?:, (?:the \w+|it|he|she|they) | (?=is |are |becomes? |takes? ))"
)
_HALVES = re.compile(
    r"[ ,)]{0,3}(?:(?:for|to take|to|results in|reduces (?:the|this) damage (?:by|to)) )?"
    r"(?:half|halves?)\b(?: (?:the|this))?(?: damage)?",
    re.I,
)
_ANY_DAMAGE = re.compile(rf"{DAMAGE}|\bdamage (?P<after>{DICE}) (?P<its_type>{phrases.ENERGY})", re.I)
_LOWERS = re.compile(rf"\breduc\w+ (?:its|his|her|their) ({SCORE})(?: score)? by (\d)\b", re.I)
# Before its save, these words mean that more has to happen first than the tracker can see.
_NEEDS_MORE = re.compile(
    r"critical|\b(?:both|two|three|all) (?:of )?(?:its |her |his )?"
    r"(?:claw|slam|attack|tentacle|bite|head|arm)"
    r"|\brend|\balready|\bthe following|\bone of (?:the|two|three|four|several)|touch attack"
    r"|ranged attack|range increment|combat maneuver"
    r"|grapple check|\bkill|\bslain|\bdestroyed|\bdies\b|\bdying|\bmust also|\balso must|\bsecond\b|\bswallow"
    r"|that fails its|\bconsecutive|\battack roll|\bsneak attack|\bdisbelie",
    re.I,
)
# These narrow whom it works on, so it can't be left to work by itself.
_NARROWS = re.compile(
    r"\b(?:HD|hit dice|humanoids?|(?:non-?)?(?:good|evil|lawful|chaotic)|animals|helpless|willing"
    r"|sleeping|first"
    r"|grappl\w+|charg(?:es|ing)|a charge|choos\w+|motionless|bright light|flat-footed|pinned|held"
    r"|spellcast\w+|smaller|bleeding"
    r"|attracted|wearing|metal)\b",
    re.I,
)
_LOST_COMMA = re.compile(
    r"(?<![,;])(?<!Fort)(?<!tude)(?<!Ref)(?<!flex)(?<!Will)(?<!save) (?=DC ?\d|"
    r"(?:Fortitude|Reflex|Will) DC|usable)"
    r"|(?:(?<=cone)|(?<=line)|(?<=ft\.)|(?<=DC \d\d)) (?=\d)"
)
_IN_WATER = re.compile(r"(?i)\b(?:while|when|if)(?: it is)? (?:under ?water|submerged|in (?:the )?water)")
_STEAM = re.compile(r"(?i)steam|boil|scald|under ?water")
_SHAPES = re.compile(
    r"(?i)\b(?:cone|line|cloud|radius|burst|spread|sphere)\b|\b(?:all|any|each) (?!single|one)"
    r"(?:[\w-]+ ){0,2}creatures? (?:with)?in"
)


class Reading(NamedTuple):
    keys: Keys  # with `text`, if anything is left for the GM
    is_whole: bool = False
    is_narrow: bool = False  # it works only on some, or at some times
    lead: str = ""  # the words up to its save


def save_in(text: str) -> Keys:
    """The first DC, and its kind of save if that stands beside it."""
    for found in SAVE.finditer(text):
        if dc := phrases.dc_in(found[0]):
            return {"save": _kind_of(found[0]), "dc": dc}
    return {"dc": dc} if (dc := phrases.dc_in(text)) else {}


def _kind_of(words: str) -> str:
    return next(kind for kind in ("fort", "ref", "will") if kind in words.lower())


def timing_of(trait: Trait) -> Keys:
    """Its action, uses and recharge, where it states them. Later sentences may speak of other things."""
    opening = [trait.details]
    for each in sentences(trait.text):
        is_own = len(opening) < 3 or re.search(r"(?i)\b(?:used?|usable|again|once every)\b", each)
        if is_own and not re.search(r"(?i)\b(?:frequency|victim|target) ", each[:20]):
            opening.append(each)
    words = "\n".join(each.partition("; save ")[0] for each in opening)
    actions = (
        _ACTION.search(each) for each in opening if " action" in each and not _VICTIM_ACTS.search(each)
    )
    action = next(filter(None, actions), None)
    cost = action and (action[1] or action[2]).lower()
    keys = {
        "action": cost and _ACTIONS.get(cost, cost),
        "uses": phrases.uses_in(words),
        "recharge": next(filter(None, map(phrases.recharge_in, words.split("\n"))), None),
    }
    return without_empty(keys)


def tags_of(trait: Trait) -> list[str]:
    """Those that it has as a whole. With the tag of only one part, an immunity would keep off the rest."""
    whole = (each for each in sentences(trait.text) if not _ONE_PART.search(each))
    said = (found[0] for each in whole if (found := _SAYS_TAGS.search(each.rstrip("."))))
    words = [word.lower() for each in said for word in _TAGS.findall(each)]
    tags = ["mind-affecting" if word.startswith("mind") else word for word in words if word != "sonic"]
    return [*tags, *["mundane"] * (trait.kind == "ex")]


def surroundings_of(trait: Trait, keys: Keys, *, is_aquatic: bool) -> Keys:
    """What its shape and the water add to an ability that is played."""
    words = f"{trait.name} {trait.details} {trait.text}"
    is_steam = keys.get("damage_type") == "fire" and (is_aquatic or _STEAM.search(words))
    found = {
        "tags": list(dict.fromkeys([*keys.get("tags", ()), *tags_of(trait), *["steam"] * bool(is_steam)])),
        "water_only": keys.get("water_only") or bool(_IN_WATER.search(" ".join(sentences(trait.text)[:1]))),
    }
    return without_empty(found)


def is_area(words: str) -> bool:
    return bool(_SHAPES.search(words))


def rules_in(text: Sequence[str]) -> list[str]:
    """Of these sentences, those that tell the GM something that no key holds."""
    found = []
    for each in text:
        rest = each
        for known in (AREA, USES, RECHARGE):
            rest = known.sub("", rest)
        if _RULE_WORDS.search(rest) and not (_ONLY_EXPLAINS.search(each) or _says_only_tags(each)):
            found.append(each)
    return found


def _says_only_tags(sentence: str) -> bool:
    found = _SAYS_TAGS.search(sentence.rstrip("."))
    return bool(found and found.start() < 40 and not re.search(r"\b(?:but|only|not)\b", sentence))


def read_figures(details: str, name: str) -> Reading:
    """Of a list such as `30-ft. cone, 4d6 cold, Reflex DC 15 half, usable every 1d4 rounds`."""
    keys: Keys = {}
    areas, unread = [], []
    for part in parts(_LOST_COMMA.sub(", ", details.rstrip("."))):
        if re.fullmatch(
            rf"(?:{_KIND} )?(?:save )?DC ?\d\d?(?: {_KIND})?(?: save)?(?: (?:for )?\w+)?(?: damage)?", part
        ):
            keys = save_in(part) | ({"half": False} if "negates" in part else {}) | keys
        elif re.match(rf"(?:range )?{FEET}", part):
            areas.append(part)
        elif USES.fullmatch(part.removeprefix("usable ")) or RECHARGE.fullmatch(part):
            continue
        elif (span := re.fullmatch(phrases.DURATION, re.sub(r"(?<=\d)r$", " rounds", part))) and (
            rounds := phrases.as_rounds(span)
        ):
            keys.setdefault("rounds", rounds)
        elif re.fullmatch(DICE, part) and "damage" not in keys and (dice := rollable(part)):
            keys["damage"] = dice
        else:
            outcome = read_outcome(part, name)
            is_new = outcome.keys and not outcome.keys.keys() & keys.keys() and not outcome.is_endless
            keys |= outcome.keys if is_new else {}
            unread += [part] if outcome.rest or not is_new else []
    text = ", ".join([*areas, *unread])
    return Reading(keys | without_empty({"text": text}), not unread, lead=details)


def read_prose(trait: Trait) -> Reading | None:
    """By its first save. With only `save` and `dc` among its keys, what follows a failure wasn't read."""
    text = sentences(trait.text)
    at, save = next(((at, found) for at, each in enumerate(text) if (found := SAVE.search(each))), (0, None))
    dc = save and (phrases.dc_in(save[0]) or phrases.dc_in(trait.details))
    if not save or not dc:
        return None
    lead = " ".join([*text[:at], text[at][: save.start()]])
    if (
        at > _MOST_SENTENCES_BEFORE
        or _NEEDS_MORE.search(lead)
        or re.match(r"\)? to (?:remove|end|escape|cough|break)", text[at][save.end() :])
    ):
        return None
    outcome, used = _outcome(trait.name, text, at, save)
    keys = {"save": _kind_of(save[0]), "dc": dc} | outcome.keys
    others = []
    for each in (each for index, each in enumerate(text) if index not in used):
        if (
            _NOT_AGAIN.search(each)
            and re.search(r"(?i)\bsav|\bsucce|\bresisted", each)
            and "fails" not in each.split(" or ")[0]
        ):
            keys["immune_after"] = "either" if _EITHER_WAY.search(each) else "success"
        elif "effect" in keys and _REPEATS.search(each):
            keys["repeat"] = True
        else:
            others.append(each)
    if not outcome.keys and (lowers := _LOWERS.search(trait.text)):  # once, for as long as it lasts
        keys |= {"ability_damage": {lowers[1][:3].lower(): lowers[2]}, "immune_after": "failure"}
    is_narrow = bool(
        _NARROWS.search(lead)
        or ("damage" not in keys and re.search(rf"{DICE}(?! round| min)", trait.details))
    )
    is_read = bool(outcome.keys) and not outcome.rest and not outcome.is_endless
    left = set(rules_in(others)) | {text[index] for index in used if is_narrow or not is_read}
    kept = " ".join(each for each in text if each in left)
    area = AREA.search(trait.text)
    words = joined(f"{area[0].capitalize().rstrip('.')}." if area and area[0] not in kept else "", kept)
    return Reading(
        keys | without_empty({"text": words}), is_read and not left, is_narrow or outcome.is_endless, lead
    )


def later_saves(trait: Trait) -> Iterator[Keys]:
    """Each save after the first that has a DC and a plain result."""
    text = sentences(trait.text)
    saves = [(at, found) for at, each in enumerate(text) if (found := SAVE.search(each))]
    for at, save in saves[1:]:
        if (dc := phrases.dc_in(save[0])) and (keys := _outcome(trait.name, text[at:], 0, save)[0].keys):
            yield {"save": _kind_of(save[0]), "dc": dc, "text": text[at]} | keys


def _outcome(name: str, text: list[str], at: int, save: re.Match[str]) -> tuple[Outcome, list[int]]:
    """Also which sentences told it."""
    before, after = text[at][: save.start()], text[at][save.end() :]
    if halves := _HALVES.match(after):
        return _halved(text, at, after[halves.end() :])
    used, outcome = [at], Outcome({}, after)
    following = _ON_FAILURE.match(text[at + 1]) if at + 1 < len(text) else None
    if or_else := _OR_ELSE.match(after):
        outcome = read_outcome(after[or_else.end() :], name)
    elif re.search(r"\bfails? (?:an?|its|the) $", before) and after.startswith(","):
        outcome = read_outcome(re.sub(r"^, (?:he|she) ", "", after), name)
    elif (unless := _UNLESS.search(before[-160:])) and re.fullmatch(r"(?: negates)?\)?\.?", after):
        outcome = read_outcome(unless["outcome"], name)
    elif at == 0 and re.fullmatch(r" negates\.?", after):  # a gaze: its effect, its range, and its save
        figures = read_figures(before, name)
        keys = {key: value for key, value in figures.keys.items() if key != "text"}
        outcome = Outcome(keys if figures.is_whole else {}, before)
    elif following and "fail" in following[0] and "or more" not in following[0]:
        used, outcome = [at, at + 1], read_outcome(text[at + 1][following.end() :], name)
    if "damage" in outcome.keys:
        outcome.keys["half"] = bool(re.search(r"\bhal(?:f|ves)\b", " ".join(text[at : at + 2])))
    has_dice_before = re.search(rf"{DICE}(?! (?:round|minute))", before)
    if has_dice_before and not outcome.rest and not _UNLESS.search(before[-160:]):
        outcome = outcome._replace(rest=before)  # it also does something that no save avoids
    return outcome, used


def _halved(text: list[str], at: int, rest: str) -> tuple[Outcome, list[int]]:
    """The damage stands in the sentence of the save, or in the last one before it that has any."""
    for index in range(at, -1, -1):
        if found := list(_ANY_DAMAGE.finditer(text[index])):
            first, tail = found[0], text[index][found[0].end() :]
            dice, type = first["dice"] or first["after"], first["type"] or first["its_type"]
            if len(found) > 1 or re.match(
                r" (?:per|each|every|for each)\b|.{0,20}\bhalf (?:of|is|\w+,? (?:and )?half)", tail
            ):
                break
            if not (rolled := rollable(dice)):
                break
            keys = {"damage": rolled} | ({"damage_type": phrases.damage_type(type)} if type else {})
            words = f"{text[index][: first.start()]} {tail}"
            has_more = re.search(r"[a-z]", rest) or re.search(
                rf"{CONDITION}|\bplus\b|{DICE}", RECHARGE.sub("", words)
            )
            return Outcome(keys, text[at] if has_more else ""), sorted({index, at})
    return Outcome({}, text[at]), [at]
