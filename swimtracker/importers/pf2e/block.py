"""One creature as a stat block prints it. Every format is turned into this."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from swimtracker.importers.blocks.lists import parts
from swimtracker.importers.blocks.phrases import SCORES
from swimtracker.importers.entries import Entries
from swimtracker.importers.formats.tidy import joined
from swimtracker.rules.pf2e.model import Cost

RULES = "pf2e"
MARKS: dict[Cost, str] = {
    1: "[one-action]", 2: "[two-actions]", 3: "[three-actions]",
    "reaction": "[reaction]", "free": "[free-action]",
}  # fmt: skip
_SPELLINGS: dict[Cost, str] = {
    3: r"(?i:\[(?:three|3)[- ]actions?\])|Three Actions|[◆♦❖]{3}|⬽|\[AAA\]|pf2:3",
    2: r"(?i:\[(?:two|2)[- ]actions?\])|Two Actions|[◆♦❖]{2}|⬺|\[AA\]|pf2:2",
    1: r"(?i:\[(?:one|single|1)[- ]action\])|(?:Single|One) Action|[◆♦❖⬻]|\[A\]|pf2:1",
    "reaction": r"(?i:\[reaction\])|Reaction\b|[⤾⬲↺↻↩]|\[R\]|pf2:r",
    "free": r"(?i:\[free[- ]action\])|Free Action|[◇⭓]|\[F\]|pf2:0",
}
MARK = f"(?:{'|'.join(_SPELLINGS.values())})"
_LEGACY_WORDS = re.compile(r"(?i)\b(?:negative|positive|flat- ?footed|magical)\b")
_REMASTERED = {"neg": "void", "pos": "vitality", "fla": "off-guard", "mag": "magic"}


def cost_of(mark: str) -> Cost | None:
    return next((cost for cost, spelling in _SPELLINGS.items() if re.fullmatch(spelling, mark)), None)


def plain_signs(text: str) -> str:
    """Each dash as a hyphen, but for a long one between words. The length stays the same."""
    return re.sub("[\u2010-\u2013\u2212]|\u2014(?=\\d)(?<![a-z].)", "-", text)


def remastered(words: str) -> str:
    """Types, traits and conditions in lower case, and as the Remaster names them."""
    return _LEGACY_WORDS.sub(lambda word: _REMASTERED[word[0][:3]], words.lower())


def with_traits(text: str) -> tuple[list[str], str]:
    """The words in the bracket that leads a text, and what follows it."""
    found = re.match(r"\s*\(((?:[^()]|\([^()]*\)){0,300})\)[;,]?\s*", text)
    return (parts(remastered(found[1])), text[found.end() :]) if found else ([], text.strip())


class Special(NamedTuple):
    """A named entry: an action, a reaction, an aura or a trait."""

    name: str
    cost: Cost | None  # None: it has no action mark
    text: str  # with its traits in a bracket before it. Each degree of success may have a line

    @property
    def printed(self) -> str:
        return joined(self.name, MARKS[self.cost] if self.cost else "", self.text)


class Block(Entries):
    """Beside its labelled entries, it has those of which there may be many."""

    def __init__(self, source: str, name: str, side: str, entries: dict[str, str], text: str = "") -> None:
        super().__init__(source, name, side, entries, text)
        self.strikes: list[str] = []  # each from its `Melee` or `Ranged` on
        self.spell_lists: list[str] = []
        self.specials: list[Special] = []

    def add_specials(self, specials: Iterable[Special]) -> None:
        self.specials += [each._replace(text=plain_signs(each.text)) for each in specials]


_LABELS = {
    "traits": "", "init": "Perception ", "languages": "Languages ", "skills": "Skills ", "modifiers": "",
    "feats": "Feats ", "items": "Items ", "ac": "AC ", "hp": "HP ", "speed": "Speed ",
}  # fmt: skip


def modifiers_line(modifiers: Sequence[int | str]) -> str:
    return ", ".join(f"{key.title()} {int(each):+}" for key, each in zip(SCORES, modifiers, strict=False))


def as_text(block: Block) -> str:
    labelled = (label + block[key] for key, label in _LABELS.items() if block[key])
    heading = f"{block.name} Creature {block['level']}" if block["level"] else block.name
    return "\n".join(
        [heading, *labelled, *block.strikes, *block.spell_lists, *(each.printed for each in block.specials)]
    )
