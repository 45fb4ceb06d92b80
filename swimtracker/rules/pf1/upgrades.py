"""Pathfinder's part in upgrading the records of older files."""

from swimtracker.core.declarations import Json, Upgrade

_OPENS_A_LINE = ("attack", "grapple", "escape", "fort", "ref", "will")


def _creature_3(creature: Json, started: bool) -> None:
    creature["had_turn"] = started  # nobody was flat-footed
    won, pinned = creature.pop("grappled", False), creature.pop("pinned", False)
    if creature["hold"]:
        creature["hold"] |= {"won": won, "pinned": pinned}


def _turn_3(so_far: Json, state: Json) -> None:
    if so_far.pop("kept_grip", False):
        so_far["kept_grips"] = [each["id"] for each in state["creatures"] if each["carrier"] == state["turn"]]


def _events_3(events: list[Json]) -> None:
    """What followed an attack, a grapple or a save is taken to be caused by it, up to the next such thing."""
    roll: int | None = None
    for at, event in enumerate(events):
        is_grab = (
            event.get("check") == "grapple" and roll is not None and events[roll].get("check") != "grapple"
        )
        if (event.get("check") in _OPENS_A_LINE and not is_grab) or event.get("what") == "sure-hit":
            roll = at
        elif event["type"] in ("Acted", "TurnEnded", "RoundBegan") or event["rule"] == "gm":
            roll = None
        elif roll is not None and event.get("how") != "carried":
            event["caused_by"] = at - roll


def _step_3(do: str, step: Json) -> None:
    if do == "save":
        del step["traits"]  # they are those of its preset
        step["effect"] = [{"name": step["effect"]}] if step["effect"] else []
        step["rounds"] = step["rounds"] and str(step["rounds"])


UPGRADES = {3: Upgrade(_creature_3, _turn_3, _events_3, _step_3)}
