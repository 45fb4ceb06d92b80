"""The Creature menu. Its commands go to the selected creatures or, with none, to the current one."""

from collections.abc import Callable

from swimtracker.core.fields import fields_of
from swimtracker.core.model.state import Orders
from swimtracker.core.model.steps import Damage
from swimtracker.rules import RULESETS
from swimtracker.ui.commands import needs, turn
from swimtracker.ui.commands.command import Command, Menu
from swimtracker.ui.commands.needs import Chosen
from swimtracker.ui.controllers.creatures import Creatures
from swimtracker.ui.controllers.imports import ImportController
from swimtracker.ui.controllers.summons import Summons
from swimtracker.ui.session import Session


def _has_effect(session: Session, chosen: Chosen) -> bool:
    return session.ready and any(creature.effects for creature in chosen)


def _anyone_is_carried(session: Session, chosen: Chosen) -> bool:
    return session.ready and any(creature.holder is not None for creature in session.state.creatures)


def _anyone_is_on_a_rope(session: Session, chosen: Chosen) -> bool:
    return session.ready and any(creature.rope is not None for creature in session.state.creatures)


def _has_initiative(session: Session, chosen: Chosen) -> bool:
    return session.ready and bool(chosen) and chosen[0].initiative is not None


def _has_assumptions(session: Session, chosen: Chosen) -> bool:
    return session.ready and any(creature.assumed for creature in chosen)


def _command(
    id: str, label: str, run: Callable[[Creatures], object], keys: str = "", step: str = ""
) -> Command[Creatures]:
    return Command(id, label, Creatures, run, keys, needs.somebody, step)


def _step(
    do: str, label: str = "{}", keys: str = "", need: needs.Need = needs.somebody
) -> Command[Creatures]:
    return Command(do, label, Creatures, lambda creatures: creatures.ask_step(do), keys, need, do)


def _games_own_steps() -> list[Command[Creatures]]:
    """Each game's own GM's steps that go to creatures. One with keys to fill in opens a dialog."""
    kinds = {
        kind.do: fields_of(kind)
        for rules in RULESETS.values()
        for kind in rules.gm_steps
        if kind.do != Damage.do
    }
    return [
        _step(do, "{}…" if fields.keys() - {"who", "force"} else "{}")
        for do, fields in kinds.items()
        if "who" in fields
    ]


def _order(label: str, orders: Orders, keys: str = "") -> Command[Creatures]:
    return _command(f"order.{orders}", label, lambda creatures: creatures.order(orders), keys, "orders")


def _dice(label: str, dice: str) -> Command[Creatures]:
    return Command(
        f"dice.{dice}",
        label,
        Creatures,
        lambda creatures: creatures.correct(dice=dice),
        need=needs.somebody,
        checked=lambda creatures: {each.dice for each in creatures.chosen} == {dice},
    )


def menu() -> Menu:
    return Menu("&Creature", [
        _command("damage", "Damage…", Creatures.damage, "T", "damage"),
        _command("heal", "Heal…", Creatures.heal, "L", "heal"),
        *_games_own_steps(),
        _command("effect", "{}…", Creatures.add_effect, "G", "effect"),
        Command("remove_effect", "{}…", Creatures, Creatures.remove_effect, "", _has_effect, "remove_effect"),
        Command("summon", "Summon…", Summons, Summons.ask, "Shift+S", _has_initiative),
        Command("roll", "Roll dice…", Creatures, Creatures.roll_dice, "Ctrl+T", step="roll"),
        None,
        _command("attach", "{}…", Creatures.grip, "C", "attach"),
        Command("detach", "{}", Creatures, Creatures.free, "Shift+C", _anyone_is_carried, "detach"),
        Command("unrope", "{}", Creatures, Creatures.unrope, "", _anyone_is_on_a_rope, "unrope"),
        _step("fall", "{}…", "Shift+V"),
        _command("place", "{}…", Creatures.ask_place, "M", "place"),
        Menu("Act out of turn", turn.out_of_turn_actions()),
        Menu("Standing order", [
            _order("Hold", "hold", "Shift+H"),
            _order("Go ahead", "ahead", "Shift+F"),
            _order("Go back", "back", "Shift+B"),
            _order("Go to air", "air", "Shift+U"),
            _order("Follow…", "follow", "Shift+L"),
            _order("No order", "none"),
        ]),
        None,
        _command("edit", "Edit…", Creatures.edit, "Shift+E", "set"),
        _command("rename", "Rename", Creatures.rename, "F2"),
        _step("confirm", keys="Y", need=_has_assumptions),
        _command("hide", "Hide or reveal", Creatures.toggle_hidden, "H"),
        Menu("Its dice", [_dice("As its side", "side"), _dice("Asked for", "ask"), _dice("Rolled", "roll")]),
        _command("earlier", "Earlier in the order", lambda each: each.nudge(-1), "Shift+K", "reorder"),
        _command("later", "Later in the order", lambda each: each.nudge(1), "Shift+J", "reorder"),
        Command("show_downed", "Show the foes that are down", Creatures, Creatures.toggle_downed, "",
                needs.creatures, checked=lambda creatures: creatures.downed_shown),
        None,
        Command("keep", "Save to the library", ImportController, ImportController.keep, need=needs.somebody),
        _step("remove", keys="Delete"),
    ])  # fmt: skip
