"""The logs for other programs: CSV and JSON. Neither folds anything."""

import csv
import io
import json
from typing import Any

from msgspec.structs import asdict

from swimtracker.core.model import events as ev
from swimtracker.core.model.events import AnyCheck, Attempted
from swimtracker.core.model.figures import Figure
from swimtracker.core.model.water import Stretch
from swimtracker.core.ruleset import Ruleset
from swimtracker.exports.contents import Contents
from swimtracker.exports.recap import recaps
from swimtracker.players.view import Token
from swimtracker.wording.sentences import sentence
from swimtracker.wording.words import parts

COLUMNS = {
    "round": "Round", "who": "Who", "event": "Event", "text": "What happened", "other": "Other",
    "check": "Check", "die": "Die", "modifier": "Modifier", "modifier_parts": "Modifier from",
    "total": "Total", "dc": "DC", "dc_parts": "DC from", "outcome": "Outcome",
    "x": "Along (ft)", "depth": "Depth (ft)", "air": "Air", "amount": "Amount", "hp": "Hit points",
    "rule": "Rule", "source": "Source", "hidden": "Hidden",
}  # fmt: skip
_KINDS: dict[str, str] = {
    "RoundBegan": "round", "TurnEnded": "end of turn", "Added": "added", "Removed": "removed",
    "InitiativeRolled": "initiative", "Reordered": "order", "Acted": "action", "Moved": "move",
    "Checked": "check", "Attempted": "check", "Damaged": "damage", "Hurt": "damage", "Healed": "healing",
    "StatusChanged": "status", "BreathHeld": "breath held", "Breathed": "breathed",
    "EffectBegan": "effect began", "EffectEnded": "effect ended", "HoldBegan": "carry began",
    "HoldEnded": "carry ended", "Corrected": "correction", "WaterChanged": "water",
    "SettingsChanged": "settings", "Reminded": "reminder", "Overruled": "overruled", "Noted": "note",
    "DiceRolled": "dice", "RopeTied": "rope tied", "RopeRemoved": "rope removed", "Waited": "wait",
    "WaterRose": "water level", "RollCorrected": "roll corrected",
    "StepLeftOut": "step left out", "Affected": "power", "Struck": "damage rolled", "TimePassed": "time",
}  # fmt: skip
_FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def _row(rules: Ruleset, event: ev.Event) -> dict[str, Any]:
    """Those of `COLUMNS` that the event has."""
    row: dict[str, Any] = {
        "round": event.round,
        "who": event.who.name if event.who else None,
        "event": event.what if isinstance(event, ev.GameEvent) else _KINDS[type(event).__name__],
        "text": sentence(rules, event),
        "other": event.other.name if event.other else None,
    }
    match event:
        case ev.Checked():
            row |= {"check": event.check, "die": event.die, "total": event.total, "outcome": event.outcome}
            row |= {"modifier": event.modifier.total, "modifier_parts": parts(event.modifier)}
            row |= {"dc": event.dc.total, "dc_parts": parts(event.dc, base=True)}
        case Attempted():
            row |= {"check": event.check, "outcome": event.outcome}
        case ev.InitiativeRolled():
            row |= {"die": event.die, "modifier": event.modifier.total, "total": event.total}
        case ev.Added(spot=spot) | ev.Moved(end=spot):
            row |= {"x": spot.x, "depth": spot.depth}
        case ev.BreathHeld() | ev.Breathed():
            row |= {"air": event.air}
        case ev.DiceRolled():
            row |= {"total": event.total}
        case ev.WaterRose():
            row |= {"depth": event.depth}
        case ev.Damaged() | ev.Healed():
            row |= {"amount": event.amount, "hp": event.hp}
    row |= {"rule": event.rule, "source": rules.rulebook[event.rule].source, "hidden": event.gm_only or None}
    return {key: value for key, value in row.items() if value is not None}


def as_csv(log: Contents) -> str:
    keys = [key for key in COLUMNS if not (log.for_players and key == "hidden")]
    out = io.StringIO()
    out.write("\ufeff")  # by which Excel knows UTF-8
    writer = csv.writer(out)
    writer.writerow(log.rules.in_terms(COLUMNS[key]) for key in keys)
    for event in log.events:
        row = _row(log.rules, event)
        writer.writerow(_cell(row.get(key, "")) for key in keys)
    return out.getvalue()


def _cell(value: object) -> object:
    """A spreadsheet takes a cell that starts with an apostrophe as text."""
    if isinstance(value, str) and value.lstrip().startswith(_FORMULA_STARTS):
        return f"'{value}"
    return "yes" if value is True else value


def as_json(log: Contents) -> str:
    names = {token.key: token.name for token in log.tokens}
    whole = {
        "title": log.title,
        "rules": log.rules.name,
        "players": log.for_players,
        "round": log.round,
        "turn": log.turn,
        **log.game_fields,
        "water": [_stretch(start, stretch) for start, stretch in log.water],
        "creatures": [_creature(log, token) | _hold(token, names) for token in log.tokens],
        "recap": [asdict(recap) for recap in recaps(log)],
        **({} if log.for_players else {"xp": [{"name": name, "xp": xp} for name, xp in log.rewards]}),
        "checks": [_check(log.rules, event) for event in log.events if isinstance(event, AnyCheck)],
        "events": [_row(log.rules, event) for event in log.events],
    }
    return "{\n" + ",\n".join(f'  "{key}": {_one_a_line(value)}' for key, value in whole.items()) + "\n}\n"


def _one_a_line(value: object) -> str:
    """A list has a line for each item, so that the file can be searched and compared."""
    if isinstance(value, list) and value:
        return "[\n" + ",\n".join(f"    {json.dumps(item, ensure_ascii=False)}" for item in value) + "\n  ]"
    return json.dumps(value, ensure_ascii=False)


def _stretch(start: int, stretch: Stretch) -> dict[str, Any]:
    return asdict(stretch) | {"start": start}


def _hold(token: Token, names: dict[Any, str]) -> dict[str, str | None]:
    """A `holder` has it in a grip, but doesn't take it along."""
    name = None if token.holder is None else names[token.holder]
    return {"carrier": name if token.carried else None, "holder": None if token.carried else name}


def _creature(log: Contents, token: Token) -> dict[str, Any]:
    found: dict[str, Any] = {
        key: getattr(token, key)
        for key in ("name", "side", "place", "x", "depth", "status", "rope", "downstream")
    }
    if not log.for_players:
        found["hidden"] = token.hidden
    if token.vitals:
        found |= asdict(token.vitals)
        found[log.rules.health.beside_hp] = found.pop("beside_hp")
        found[token.vitals.gauge.key] = found.pop("gauge").value
    return found | token.game_fields


def _check(rules: Ruleset, event: AnyCheck) -> dict[str, Any]:
    found: dict[str, Any] = {"round": event.round, "who": event.who and event.who.name, "check": event.check}
    if isinstance(event, ev.Checked):
        found |= {
            "dc": event.dc.total,
            "modifier": event.modifier.total,
            "die": event.die,
            "total": event.total,
        }
        if rules.keep_names:
            found["mode"] = rules.keep_names.get(event.keep)
        found |= {"way": event.way, "dc_parts": _parts(event.dc), "modifier_parts": _parts(event.modifier)}
    else:
        found |= dict.fromkeys(("dc", "modifier", "die", "total"))
    found["outcome"] = event.outcome
    if event.other:
        found["target"] = event.other.name
    if event.using:
        found["with"] = event.using
    if event.detail is not None:
        found[rules.checks[event.check].detail_key] = event.detail
    return found


def _parts(figure: Figure) -> list[dict[str, Any]]:
    return [{"label": part.label, "value": part.value} for part in figure.parts]
