"""Reads the rows of an older file as records of the current version. See docs/development/file-format.md.

Each record passes, as plain JSON, through the `Upgrade` of each version since: first the shared one, and then
its game's. What version 1 lacks takes other rows to work out.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

import msgspec
from msgspec import Struct

from swimtracker.core.declarations import Json, Upgrade
from swimtracker.core.model.water import merged
from swimtracker.core.ruleset import Ruleset
from swimtracker.storage.rows import BLOCK, VERSION, Row, builds_on, json_in, unpack

Ranges = tuple[tuple[int, int], ...]  # of x, each from its low end to its high one
_JOINING = ("Added", "Corrected")  # the events with which a creature can join the party, or come into sight


# Just the fields of version 1's events that are needed here.
class _Who(Struct):
    side: str
    hidden: bool


class _Spot(Struct):
    x: int


class _Event(Struct):
    type: str
    rule: str
    who: _Who | None
    start: _Spot | None = None
    end: _Spot | None = None


def _creature_3(creature: Json, started: bool) -> None:
    holder, kind = creature.pop("carrier"), "grip" if creature.pop("gripped") else "tow"
    creature["hold"] = holder and {"holder": holder, "kind": kind}


def _events_3(events: list[Json]) -> None:
    """Up to the end of the turn, what followed an action is taken to be caused by it."""
    action: int | None = None
    for at, event in enumerate(events):
        event["type"] = event["type"].replace("Carry", "Hold")
        event.pop("breath_dc", None)
        for old, new in (("means", "using"), ("cover", "detail")):
            if old in event:
                event[new] = event.pop(old)
        if event.pop("nonlethal", False):
            event["to"] = "nonlethal"
        if event["type"] in ("Acted", "TurnEnded", "RoundBegan"):
            action = at if event["type"] == "Acted" else None
        elif event.get("how") == "carried":
            # By the move or the hold just before, or before its holder's breath.
            causes = (each for each in range(at)[::-1] if events[each]["type"] in ("Moved", "HoldBegan"))
            event["caused_by"] = at - next(causes, at)
        elif action is not None:
            event["caused_by"] = at - action


_SHARED = {3: Upgrade(creature=_creature_3, events=_events_3)}


def _copy(record: Json) -> Json:
    return msgspec.json.decode(msgspec.json.encode(record))  # type: ignore[no-any-return]


class OldRows:
    def __init__(self, rows: Sequence[Row], version: int, rules: Ruleset) -> None:
        self._rows, self._version = rows, version
        later = range(version + 1, VERSION + 1)
        self._upgrades = [table[to] for to in later for table in (_SHARED, rules.upgrades) if to in table]
        self._known: dict[int, Json] = {}  # the last few states read, as they were stored but whole

    def state(self, row: Row) -> Json:
        """With what differs from the state that it builds on. Each creature is whole, or else just its id."""
        base = builds_on(row.id, row.base)
        whole, earlier = self._whole(row), {} if base is None else self._whole(self._rows[base])
        state = {key: value for key, value in whole.items() if value is not earlier.get(key, ())}
        started = whole["round"] > 0
        unchanged = (
            set(map(id, earlier["creatures"])) if earlier and started == (earlier["round"] > 0) else ()
        )
        state["so_far"] = dict(whole["so_far"])
        state["creatures"] = [
            each["id"] if id(each) in unchanged else _copy(each) for each in whole["creatures"]
        ]
        for upgrade in self._upgrades:
            upgrade.turn(state["so_far"], whole)
            for creature in state["creatures"]:
                if isinstance(creature, dict):
                    upgrade.creature(creature, started)
        if self._version == 1:
            state["reached"] = next(
                (each["rank"] for each in whole["creatures"] if each["id"] == whole["turn"]), ()
            )
            state["visited"] = self._visited[row.id]
        return state

    def events(self, row: Row) -> list[Json]:
        events: list[Json] = unpack(row.events)
        for upgrade in self._upgrades:
            upgrade.events(events)
        return events

    def upgrade_step(self, do: str, step: Json) -> None:
        for upgrade in self._upgrades:
            upgrade.step(do, step)

    def _whole(self, row: Row) -> Json:
        if row.id not in self._known:
            base, stored = builds_on(row.id, row.base), unpack(row.state)
            earlier = {} if base is None else self._whole(self._rows[base])
            known = {each["id"]: each for each in earlier.get("creatures", ())}
            # Version 1 wrote null for unchanged water and settings.
            state = earlier | {key: each for key, each in stored.items() if each is not None or key == "turn"}
            state["creatures"] = [
                known[each] if type(each) is int else known[each[0]] | each[1] if type(each) is list else each
                for each in state["creatures"]
            ]
            if len(self._known) > 2 * BLOCK:
                self._known.clear()
            self._known[row.id] = state
        return self._known[row.id]

    @cached_property
    def _visited(self) -> list[Ranges]:
        """Of version 1: for each row, by the rule of core/handlers/exploration.py."""
        found: list[Ranges] = []
        for row in self._rows:
            visited = () if row.base is None else found[row.base]
            for low, high in self._ranges(row) if row.round else ():
                if not any(start <= low and high <= end for start, end in visited):
                    visited = tuple(merged([*visited, (low, high)]))
            found.append(visited)
        return found

    def _ranges(self, row: Row) -> Iterator[tuple[int, int]]:
        """Where the party went in one row. Events tell most of it, and are quicker to read than states."""
        needs_state = row.base is None or not self._rows[row.base].round
        for event in msgspec.json.decode(json_in(row.events), type=list[_Event]):
            if event.start and event.end:
                if event.who and event.who.side == "party" and not event.who.hidden:
                    start = event.end.x if event.rule in ("gm", "rescue") else event.start.x
                    yield min(start, event.end.x), max(start, event.end.x)
            elif event.type in _JOINING:
                needs_state = True
        for each in self._whole(row)["creatures"] if needs_state else ():
            if each["side"] == "party" and not each["hidden"]:
                yield each["x"], each["x"]
