"""The creatures of our own encounter scripts, in TOML or JSON."""

import re
from functools import partial

from swimtracker.core.fields import normalize
from swimtracker.core.handlers.roster import build
from swimtracker.errors import UserError
from swimtracker.importers import limits
from swimtracker.importers.entries import PendingCreature
from swimtracker.importers.found import ImportedCreature
from swimtracker.rules import ruleset
from swimtracker.scripts.read import MAX_BYTES, Table, at, parse_script

# In an Obsidian note, [[water]] is a link.
_TOML = re.compile(
    r'\n[ \t]*(?:\[\[ ?\w+ ?\]\](?:\s|#[^\n]*\n)+"?\w+"? *=|(?i:creatures|steps|water) *= *\[)'
)


def is_script(text: str) -> bool:
    return bool(re.match(r'\s*\{\s*["}]', text) or _TOML.search(f"\n{text}"))


def read(text: str, source: str) -> list[PendingCreature]:
    limits.check_size(len(text), MAX_BYTES, "This script")
    script = parse_script(text, source)
    if not script.creatures:
        raise UserError("This script has no creatures.")
    return [partial(_found, source, script.rules, *each) for each in enumerate(script.creatures, 1)]


def _found(source: str, rules: str, number: int, table: Table) -> ImportedCreature:
    with at(f"creature {number}"):
        build(ruleset(rules), table)
    return ImportedCreature(source, rules, {normalize(key): value for key, value in table.items()})
