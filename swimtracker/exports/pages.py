"""The logs for reading: Markdown and HTML. Both lay out the same page."""

import re
from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from msgspec import Struct

from swimtracker.core.declarations import SOURCES
from swimtracker.core.model.events import AnyCheck
from swimtracker.exports.contents import Contents
from swimtracker.exports.graph import breath_graph
from swimtracker.exports.recap import hit_points, recaps, standing
from swimtracker.exports.rounds import Section, sections
from swimtracker.presets import RESOURCES
from swimtracker.wording.words import capital, check_name, clock, describe_stretch, listed

if TYPE_CHECKING:
    from jinja2 import Template

_RECAP_FACTS = (
    ("Lowest air", "lowest_air"),
    ("Closest call", "closest_call"),
    ("Pulled out by", "pulled_out_by"),
    ("Damage dealt", "damage_dealt"),
    ("Damage taken", "damage_taken"),
    ("Hit points", "hit_points"),
    ("Effects", "effects"),
    ("At the end", "ends"),
)
# Markdown's marks, with those of GitHub's tables, links and maths, and whatever starts a list or a rule.
_MARKS = re.compile(r"[\\`*_\[\]<>|&~#$@]|:(?=//)|(?<=www)\.|^[-+=]", re.IGNORECASE)
_NUMBERED = re.compile(r"^(\d+)([.)])")
_LINE_BREAK = re.compile(r"\r\n|[\r\n]")


class PageTable(Struct, frozen=True):
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]


class Page(Struct, frozen=True, kw_only=True):
    title: str
    summary: str
    party: PageTable
    xp: str
    others: PageTable
    water: list[str]
    sections: list[Section]
    rules: list[tuple[str, str]]  # each check that was made, with its rule


def page_of(log: Contents) -> Page:
    stands = f"Round {log.round} ({clock(log.round)})" if log.round else "Not started"
    turn = f", {log.turn}'s turn" if log.turn else ""
    game = log.rules.title + f" ({log.variant})" * bool(log.variant)
    whose = "Players'" if log.for_players else "GM's"
    return Page(
        title=log.title,
        summary=f"{game} · {stands}{turn} · {whose} copy",
        party=_party(log),
        xp=_xp(log),
        others=_others(log),
        water=_water(log),
        sections=sections(log),
        rules=_rules(log),
    )


def _party(log: Contents) -> PageTable:
    facts = [(head, key) for head, key in _RECAP_FACTS if not (log.for_players and key == "damage_dealt")]
    rows = [[each.name, *(str(getattr(each, key)) for _, key in facts)] for each in recaps(log)]
    return PageTable(["Name", *(head for head, _ in facts)], rows)


def _xp(log: Contents) -> str:
    """As in "1,200 XP for Crocodile 1 (600) and Crocodile 2 (600)". Empty if no foe with any fell."""
    known = [(name, xp) for name, xp in log.rewards if xp is not None]
    if not known:
        return ""
    said = f"{sum(xp for _, xp in known):,} XP for {listed([f'{name} ({xp:,})' for name, xp in known])}."
    unknown = [name for name, xp in log.rewards if xp is None]
    return f"{said} No XP is given for {listed(unknown)}." if unknown else said


def _others(log: Contents) -> PageTable:
    rows = []
    for token in log.tokens:
        if token.side != "party":
            row = [token.name, token.side + ", hidden" * token.hidden, standing(log, token)]
            if token.vitals:
                row += [hit_points(log.rules, token.vitals), ", ".join(token.vitals.effects)]
            rows.append(row)
    heads = ["Name", "Side", "At the end"]
    return PageTable(heads if log.for_players else [*heads, "Hit points", "Effects"], rows)


def _water(log: Contents) -> list[str]:
    return [
        f"{describe_stretch(log.rules, stretch)}; {stretch.depth} ft deep"
        + (f", from {start:,} ft along" if len(log.water) > 1 or start else "")
        for start, stretch in log.water
    ] + ["The rest is unexplored."] * (not log.water_is_whole)


def _rules(log: Contents) -> list[tuple[str, str]]:
    used = {event.check: event.rule for event in log.events if isinstance(event, AnyCheck)}
    book = log.rules.rulebook
    return [
        (check_name(log.rules, check), f"{book[key].text} {capital(SOURCES[book[key].source])}.")
        for check, key in used.items()
    ]


def markdown(log: Contents) -> str:
    page = page_of(log)
    blocks = [f"# {_escaped(page.title)}", _escaped(page.summary)]
    for heading, table in (("The party", page.party), ("The others", page.others)):
        if table.rows:
            blocks += [f"## {heading}", _table(table)]
    if page.xp:
        blocks += ["## Experience", _escaped(page.xp)]
    blocks += ["## The water", _bullets([_escaped(each) for each in page.water])]
    for section in page.sections:
        blocks += [
            f"## {section.heading}{f' ({section.time})' if section.time else ''}",
            _bullets([_escaped(line.text) + " *(hidden)*" * line.secret for line in section.lines]),
        ]
    if page.rules:
        blocks += ["## The checks", _bullets([f"**{name}.** {_escaped(text)}" for name, text in page.rules])]
    return "\n\n".join(blocks) + "\n"


def _bullets(items: list[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _table(table: PageTable) -> str:
    rows = [
        table.heads,
        ["---"] * len(table.heads),
        *([_escaped(cell) or "–" for cell in row] for row in table.rows),
    ]
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


def _escaped(text: str) -> str:
    """Text that shows as typed, on one line of Markdown."""
    return _LINE_BREAK.sub("<br>", _NUMBERED.sub(r"\1\\\2", _MARKS.sub(r"\\\g<0>", text.lstrip())))


def html(log: Contents) -> str:
    return _template().render(page=page_of(log), graph=breath_graph(log.rules, log.events))


@cache
def _template() -> "Template":
    from jinja2 import Environment, StrictUndefined  # slow to load, and only this format needs it

    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.from_string((RESOURCES / "log.html.j2").read_text(encoding="utf-8"))
