"""How each party member fared: what a log opens with."""

from collections import defaultdict

from msgspec import Struct

from swimtracker.core.dice import passed
from swimtracker.core.model import events as ev
from swimtracker.core.model.steps import Haul
from swimtracker.core.ruleset import Ruleset
from swimtracker.exports.contents import Contents
from swimtracker.players.view import Token, Vitals
from swimtracker.wording import checks, clauses
from swimtracker.wording.words import counted, dc_word, listed, number, where


class Recap(Struct, frozen=True, kw_only=True):
    name: str
    lowest_air: str
    closest_call: str
    pulled_out_by: str
    damage_dealt: int | None  # None for the players, since what a foe lost would tell its DR
    damage_taken: int
    hit_points: str
    effects: str
    ends: str


def recaps(log: Contents) -> list[Recap]:
    """For the party in turn order, and then for those who have left the scene."""
    own: dict[int, list[ev.Event]] = defaultdict(list)
    latest: dict[int, ev.Ref] = {}
    ids: dict[str, int] = {}  # a token and its events are matched by the name that it had last
    for event in log.events:
        if _is_about_the_other(event) and event.other:
            own[event.other.id].append(event)
        elif event.who:
            own[event.who.id].append(event)
            latest[event.who.id], ids[event.who.name] = event.who, event.who.id
    present = [token for token in log.tokens if token.side == "party"]
    gone = [who for id, who in latest.items() if who.side == "party" and isinstance(own[id][-1], ev.Removed)]
    members: list[tuple[int, str, Token | None]] = [
        (ids.get(each.name, 0), each.name, each) for each in present
    ]
    members += [(who.id, who.name, None) for who in gone if own[who.id][-1].round]
    return [
        _recap(log, name, own[id], token, None if log.for_players else log.dealt[id])
        for id, name, token in members
    ]


def _is_about_the_other(event: ev.Event) -> bool:
    """Whether it tells who may have rescued `other`."""
    return isinstance(event, ev.HoldBegan | ev.HoldEnded) or (
        isinstance(event, ev.Acted) and event.do == Haul.do
    )


def _recap(log: Contents, name: str, events: list[ev.Event], token: Token | None, dealt: int | None) -> Recap:
    rules, vitals = log.rules, token.vitals if token else None
    return Recap(
        name=name,
        lowest_air=_lowest_air(events, vitals),
        closest_call=_closest_call(rules, events),
        pulled_out_by=listed(_rescuers(events)),
        damage_dealt=dealt,
        damage_taken=_damage_taken(rules, events),
        hit_points=hit_points(rules, vitals) if vitals else "",
        effects=", ".join(vitals.effects) if vitals else "",
        ends=standing(log, token) if token else f"left the scene in round {events[-1].round}",
    )


def hit_points(rules: Ruleset, vitals: Vitals) -> str:
    said = [f"{number(vitals.hp)} of {vitals.full_hp}"]
    if vitals.temp_hp:
        said.append(f"{vitals.temp_hp} temporary")
    if vitals.beside_hp:
        said.append(
            rules.health.beside_hp_words.format(amount=vitals.beside_hp, name=clauses.beside_hp_name(rules))
        )
    return ", ".join(said)


def standing(log: Contents, token: Token) -> str:
    """As in "dying, under 15 ft"."""
    place = (
        "at the surface"
        if token.place == "surface"
        else where(log.laid_out, token.place, token.x, token.depth)
    )
    return place if log.rules.statuses[token.status].gravity == "fine" else f"{token.status}, {place}"


def _damage_taken(rules: Ruleset, events: list[ev.Event]) -> int:
    """Without what isn't told as damage, such as a dying creature's slip to −3 hit points."""
    wounds = (
        each for each in events if isinstance(each, ev.Damaged) and each.to in ("", rules.health.beside_hp)
    )
    return sum(each.amount for each in wounds if not rules.causes[each.cause].words)


def _lowest_air(events: list[ev.Event], vitals: Vitals | None) -> str:
    lows = [(event.air, event.round) for event in events if isinstance(event, ev.BreathHeld)]
    lows += [(event.before, event.round) for event in events if isinstance(event, ev.Breathed)]
    holding = vitals.air if vitals and vitals.danger != "breathing" else None
    if holding is not None and (not lows or holding < min(lows)[0]):
        return f"{counted(holding, 'round')} left, at the end"
    if not lows:
        return ""
    air, round = min(lows)
    return f"{counted(air, 'round')} left, in round {round}"


def _closest_call(rules: Ruleset, events: list[ev.Event]) -> str:
    calls = [(closeness, event) for event in events if (closeness := _closeness(rules, event))]
    if not calls:
        return ""
    event = min(calls, key=lambda call: call[0])[1]
    if isinstance(event, ev.StatusChanged):
        return f"{rules.statuses[event.new].recap} in round {event.round}"
    assert isinstance(event, ev.Checked)
    how = f"by {abs(_margin(event))}" if _margin(event) else "with nothing to spare"
    if checks.natural(event):
        how = f"on {checks.natural(event)}"
    verb, name = "Passed" if passed(event.outcome) else "Failed", rules.checks[event.check].title
    return f"{verb} {name} {dc_word(rules)} {event.dc.total} {how}, in round {event.round}"


def _closeness(rules: Ruleset, event: ev.Event) -> tuple[int, int] | None:
    """Lower is closer: a grave status, a check for breath or life, a failed check, a passed one."""
    if isinstance(event, ev.StatusChanged) and rules.statuses[event.new].recap:
        return 0, list(rules.statuses).index(event.new)
    if not isinstance(event, ev.Checked) or event.way not in ("rolled", "called"):
        return None
    match rules.checks[event.check].stakes:
        case "breath" | "life":
            return 1, _margin(event)
        case "place":
            return (3 if passed(event.outcome) else 2), _margin(event)
    return None


def _margin(check: ev.Checked) -> int:
    return (check.total or 0) - check.dc.total


def _rescuers(events: list[ev.Event]) -> list[str]:
    """Those who carried or hauled it to air, or out of the water."""
    found: dict[str, int] = {}
    helpers: dict[str, ev.Ref | None] = {}  # by the way in which each moves it
    helper = None
    just_helped = False
    for event in events:
        saved = False
        match event:
            case ev.HoldBegan(who=ev.Ref() as who):
                helpers["carried"] = None if event.grip and who.side == "foe" else who
            case ev.HoldEnded():
                helpers["carried"] = None
            case ev.Acted(do=Haul.do):
                helpers["hauled"] = event.who
            case ev.Moved(how="carried" | "hauled"):
                helper = helpers.get(event.how)
                surfaced = event.start.depth > 0 and event.place != "under"
                saved = surfaced or (event.start.in_water and event.place == "land")
            case ev.Breathed():  # from under a roof, say
                saved = just_helped
        just_helped = isinstance(event, ev.Moved) and event.how in helpers
        if saved and helper:
            found.setdefault(helper.name, event.round)
    return [f"{name} (round {round})" for name, round in found.items()]
