"""What the side view says about a token or a stretch under the mouse."""

from swimtracker.core.model.state import Spot
from swimtracker.core.model.water import Water
from swimtracker.core.ruleset import Ruleset
from swimtracker.players.view import Token
from swimtracker.ui.graphs.water.label_drawing import notes_on
from swimtracker.ui.graphs.water.picture import Picture, StretchShape
from swimtracker.wording.words import capital, counted, number, whereabouts


def about_token(
    rules: Ruleset, water: Water, token: Token, carrier: Token | None, has_turn: bool | None
) -> list[str]:
    """`has_turn` is None before the fight."""
    notes = [whereabouts(water, token.place, Spot(token.x, token.depth, downstream=token.downstream))]
    if token.vitals and token.vitals.danger in ("holding", "low") and not token.dead:
        notes.append(f"{counted(token.vitals.air or 0, 'round')} of air")
    if (status := rules.statuses.get(token.status)) and status.gravity != "fine":
        notes.append(token.status)
    if carrier:
        notes.append(f"{rules.in_terms('grappled' if token.gripped else 'towed')} by {carrier.name}")
    if token.rope is not None:
        notes.append(f"on a rope, made fast {number(token.rope)} ft along")
    if token.hidden:
        notes.append("hidden from the players")
    hint = "Drag it to move" if has_turn else "Click to attack, grapple or rescue it"
    return [token.name, *map(capital, notes), *[hint] * (has_turn is not None)]


def about_stretch(picture: Picture, section: StretchShape) -> list[str]:
    stretch = section.stretch
    notes = notes_on(stretch, picture.pressure_depth, with_depth=True)
    if stretch.ceiling is not None:
        notes.append("full" if stretch.full else f"full at {stretch.ceiling} ft")
    if stretch.deck is not None and stretch.climb_dc is not None:
        notes.append(f"{stretch.climb_dc} to climb out")
    notes += [word for word, true in (("roofed", stretch.roof), ("blocked", stretch.blocked)) if true]
    return [section.title, *map(capital, notes), "Right-click to change it"]
