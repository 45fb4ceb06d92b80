"""What is left of a creature's event when the players are told of it.

An event gets through only where a case below or the game's declarations let it, so anything new is secret.
These functions get each event with the players' own references in `who` and `other`. A stranger is
anyone outside the party: a foe or a neutral.
"""

import re

from msgspec import Struct
from msgspec.structs import replace

from swimtracker.core.engine import steps_of
from swimtracker.core.model import events as ev
from swimtracker.core.model.events import Attempted, Hurt, Struck
from swimtracker.core.model.steps import Act
from swimtracker.core.ruleset import Ruleset
from swimtracker.players.names import SecretNames
from swimtracker.players.view import is_secret_effect

_PARTY_CORRECTIONS = ("name", "current_hp", "temp_hp", "air")


class Context(Struct, frozen=True, kw_only=True):
    """What an event doesn't say of itself."""

    rules: Ruleset
    secrets: SecretNames
    other_unseen: bool  # it had an `other`, who is unseen and has been taken out
    work_of_the_unseen: bool  # it was carried, hauled or roped by one
    is_by_a_power: bool  # it comes of an ability, whose name it may hold
    secret_modifiers: frozenset[str]  # the rule of each modifier that `who` owes to someone unseen


def redacted(event: ev.Event, context: Context) -> ev.Event | None:
    assert event.who
    match event:
        case ev.TurnEnded() | ev.Waited():
            return event
        case ev.Removed():  # its rule would tell that a foe was summoned
            return event if event.who.side == "party" else replace(event, rule="gm")
        case ev.RopeRemoved():
            return None if context.work_of_the_unseen else event
        case ev.HoldBegan() | ev.HoldEnded() | ev.RopeTied():
            return None if context.other_unseen else event
        case ev.Reordered():  # never after whom, as leaving that out only at times would tell
            return replace(event, other=None) if event.delayed else None
        case ev.Moved() if event.how == "placed" or context.work_of_the_unseen:
            return replace(event, how="placed", rule="moving", allowance=None)
        case ev.Affected(other=ev.Ref(side="party")):
            return replace(event, rule="save", name=context.secrets.without(event.name))
        case ev.Affected():  # without what it is called, or what it rolled
            is_the_gms = not (event.name or event.other or context.other_unseen)
            is_seen = event.who.side == "party" or is_the_gms
            return replace(event, rule="save", name="", rolled=None) if is_seen else None
        case ev.Checked() | ev.GameEvent() if context.other_unseen:
            return None
    return (_of_the_party if event.who.side == "party" else _of_a_stranger)(event, context)


def _of_the_party(event: ev.Event, context: Context) -> ev.Event | None:
    rules, secrets = context.rules, context.secrets
    match event:
        case ev.Acted():
            do = Act.do if _lacks_its_target(rules, event) else event.do
            return replace(event, do=do, text=secrets.without(event.text))
        case ev.Checked() if rules.checks[event.check].secret:
            return None
        case ev.Checked() if _holds_a_secret(event, context):
            return _without_figures(event, secrets)
        case ev.Checked():
            return replace(event, using=secrets.without(event.using), reasons=())
        case ev.Damaged():
            return _damage_to_the_party(event, context)
        case ev.Healed():
            return replace(event, dice="")
        case ev.Moved():
            return replace(event, allowance=None)
        case ev.EffectBegan() | ev.EffectEnded():
            name = event.seen_as or event.name
            return None if is_secret_effect(rules, name, secrets) else replace(event, name=name, seen_as="")
        case ev.GameEvent():
            return None if rules.events[event.what].secret or secrets.are_in(event.text) else event
        case ev.Corrected():
            return _only(event, (*_PARTY_CORRECTIONS, rules.breath.gauge(rules.creature_type(name="")).key))
        case ev.InitiativeRolled() | ev.Reminded() | ev.StatusChanged() | ev.BreathHeld() | ev.Breathed():
            return event
    return None


def _of_a_stranger(event: ev.Event, context: Context) -> ev.Event | None:
    """Only what an onlooker sees."""
    rules = context.rules
    match event:
        case ev.Moved() if event.start != event.end:
            return replace(event, rule="moving", allowance=None)
        case ev.Acted():
            return _strangers_action(rules, event)
        case ev.Checked() if rules.checks[event.check].public:
            using = "" if context.is_by_a_power else _weapon_as_seen(event.using)
            return _without_figures(replace(event, using=using), context.secrets)
        case ev.Damaged(other=ev.Ref(side="party")) if rules.causes[event.cause].is_called:
            amount = event.working.parts[0].value if event.working else event.amount
            return Struck(round=event.round, rule="attack", who=event.who, other=event.other, amount=amount)
        case ev.Damaged(to="") if rules.causes[event.cause].public:
            return Hurt(round=event.round, rule="gm", who=event.who)
        case ev.StatusChanged():
            old, new = rules.statuses[event.old].seen_as, rules.statuses[event.new].seen_as
            return replace(event, old=old, new=new) if old != new else None
        case ev.GameEvent() if rules.events[event.what].public:
            return replace(event, text="")
        case ev.Corrected():
            return _only(event, ("name",))
    return None


def _strangers_action(rules: Ruleset, event: ev.Acted) -> ev.Acted | None:
    step = steps_of(rules)[event.do]
    if step.is_movement:  # the move that follows tells it
        return None
    plain = ev.Acted(round=event.round, rule="order", who=event.who, do=Act.do, cost="")
    if step.public and not _lacks_its_target(rules, event):
        return replace(plain, rule=event.rule, do=event.do, other=event.other)
    return plain


def _weapon_as_seen(name: str) -> str:
    """An attack's name can hold a figure, as "+2 trident" and "bite (poison DC 14)" do."""
    bare = re.sub(r"^\+\d+ *| *\(.*", "", name)
    return "" if re.search(r"\d", bare) else bare


def _lacks_its_target(rules: Ruleset, event: ev.Acted) -> bool:
    return event.other is None and "{other}" in steps_of(rules)[event.do].attempt


def _holds_a_secret(check: ev.Checked, context: Context) -> bool:
    kind = context.rules.checks[check.check]
    return not (kind.public_dc or check.dc.parts[0].label in kind.public_for) or any(
        part.rule in context.secret_modifiers
        or (part.rule == "effect" and is_secret_effect(context.rules, part.label, context.secrets))
        for part in check.modifier.parts
    )


def _without_figures(check: ev.Checked, secrets: SecretNames) -> Attempted:
    """Even whether a die was needed would tell of the figures."""
    return Attempted(
        round=check.round,
        rule=check.rule,
        who=check.who,
        other=check.other,
        check=check.check,
        outcome=check.outcome,
        detail=check.detail,
        using=secrets.without(check.using),
    )


def _damage_to_the_party(event: ev.Damaged, context: Context) -> ev.Damaged:
    """Only the amount: a foe's dice hold its bonus. From the unseen, it reads as if the GM had dealt it."""
    plain = ev.Damaged(
        round=event.round,
        rule=event.rule,
        who=event.who,
        amount=event.amount,
        cause="gm",
        to=event.to,
        hp=event.hp,
    )
    if context.other_unseen:
        return plain
    if context.rules.causes[event.cause].public_dice:
        return event
    return replace(plain, cause=event.cause, other=event.other, critical=event.critical)


def _only(event: ev.Corrected, keys: tuple[str, ...]) -> ev.Corrected | None:
    changes = tuple(each for each in event.changes if each.key in keys)
    return replace(event, changes=changes) if changes else None
