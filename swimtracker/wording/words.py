"""The small phrases that the window and the logs share."""

from collections.abc import Sequence

from swimtracker.core.model.figures import Figure
from swimtracker.core.model.state import ROUND_SECONDS, Creature, Place, Spot
from swimtracker.core.model.water import Stretch, Water, has_boat_at
from swimtracker.core.ruleset import Ruleset


def number(n: int) -> str:
    """With a real minus sign."""
    return str(n).replace("-", "−")


def signed(n: int) -> str:
    return f"{n:+}".replace("-", "−")


def counted(n: int, thing: str) -> str:
    """As in "1 round" and "3 rounds"."""
    return f"{number(n)} {thing}{'' if n == 1 else 's'}"


def listed(things: Sequence[str]) -> str:
    """As in "one, two and three"."""
    return " and ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def where(water: Water, place: Place, x: int, depth: int) -> str:
    if place == "under":
        return f"under {depth} ft" if depth else "under the roof"
    if place == "land":
        return "on deck" if has_boat_at(water, x) else "on land"
    return place


def along_river(feet: int) -> str:
    """As in "20 ft downstream". Empty for 0."""
    return f"{abs(feet):,} ft {'downstream' if feet > 0 else 'upstream'}" if feet else ""


def falls_in(rounds: int) -> str:
    return f"falls in {counted(rounds, 'round')}" if rounds else "at the falls"


def whereabouts(water: Water, place: Place, spot: Spot) -> str:
    """As in "under 10 ft, 40 ft along"."""
    said = [
        where(water, place, spot.x, spot.depth),
        f"{number(spot.x)} ft along",
        along_river(spot.downstream),
    ]
    return ", ".join(filter(None, said))


def clock(round: int) -> str:
    """The time that so many rounds take: "0:42" for 7, "1:00:00" for 600."""
    minutes, seconds = divmod(round * ROUND_SECONDS, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def percent(chance: float) -> str:
    """Only what is impossible reads "0 %", and only what is certain "100 %"."""
    whole = round(chance * 100)
    if whole == 0 and chance > 0:
        return "<1 %"
    if whole == 100 and chance < 1:
        return ">99 %"
    return f"{whole} %"


def dc_word(rules: Ruleset) -> str:
    """This game's word for a DC, as it stands within a sentence."""
    return rules.terms.get("DC", "DC")


def gauge_words(rules: Ruleset, creature: Creature) -> str:
    """How hard it is to hold on without air: "DC 12"."""
    gauge = rules.breath.gauge(creature)
    return f"{rules.terms.get(gauge.label, gauge.label)} {gauge.value}"


def check_name(rules: Ruleset, purpose: str) -> str:
    """What a roll is called: a check's title, or a word such as "Damage"."""
    return rules.checks[purpose].title if purpose in rules.checks else purpose.capitalize()


def parts(figure: Figure, *, base: bool = False) -> str:
    """Where a figure comes from. With `base`, as for a DC, its first part has no plus sign."""
    if figure.chain:
        return " → ".join(f"{part.label}: {number(part.value)}" for part in figure.parts)
    shown = [part for part in figure.parts if part.value] or figure.parts
    return ", ".join(
        f"{part.label} {(number if base and not index else signed)(part.value)}"
        for index, part in enumerate(shown)
    )


def name_and_dc(rules: Ruleset, stretch: Stretch) -> str:
    """As in "Channel: rough, DC 15"."""
    dc = f", {dc_word(rules)} {rules.swim_dc(stretch).value}" * rules.is_checked(stretch)
    return f"{stretch.name or 'Water'}: {stretch.conditions}{dc}"


def describe_stretch(rules: Ruleset, stretch: Stretch) -> str:
    said = [name_and_dc(rules, stretch)]
    if stretch.current:
        said.append(f"current {number(stretch.current)}{' downstream' * stretch.crosswise}")
    if stretch.falls is not None:
        said.append(f"falls at {stretch.falls:,} ft")
    if stretch.undertow:
        said.append(f"undertow {stretch.undertow}")
    if stretch.roof:
        said.append("roofed")
    if stretch.blocked:
        said.append("blocked")
    if stretch.deck is not None:
        said.append(
            f"{stretch.deck_kind or 'deck'} {stretch.deck} ft up"
            if stretch.deck
            else stretch.deck_kind or "deck"
        )
    if stretch.next_depth != stretch.depth:
        said.append(f"{'rising' if stretch.rises > 0 else 'draining'} {abs(stretch.rises)} ft a round")
    if stretch.concealment and rules.has_murk:
        said.append("murky")
    if stretch.cold:
        said.append("cold")
    if stretch.rapids:
        said.append("rapids over rocks" if stretch.rapids == "rocks" else "rapids")
    return ", ".join(said)
