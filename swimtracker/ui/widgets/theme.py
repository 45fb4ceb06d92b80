"""The one visual design, in light and dark."""

from typing import Literal

from msgspec import Struct
from PySide6.QtGui import QColor, QFont, QGuiApplication, QPalette

Scheme = Literal["system", "light", "dark"]


class Colours(Struct, frozen=True):
    window: QColor
    base: QColor  # behind tables, graphs and text
    raised: QColor  # buttons
    line: QColor
    text: QColor
    dim: QColor
    accent: QColor  # the current turn, and air that is holding out
    on_accent: QColor  # text on accent and on bad
    current: QColor  # behind the current row
    selected: QColor
    good: QColor
    warn: QColor
    warn_fill: QColor
    warn_wash: QColor
    bad: QColor
    bad_wash: QColor
    party: tuple[QColor, ...]
    others: tuple[QColor, ...]

    def creature(self, slot: int) -> QColor:
        """The party's slots count up from 0, and everyone else's down from -1."""
        return self.party[slot % len(self.party)] if slot >= 0 else self.others[~slot % len(self.others)]


def _colours(party: str, others: str, **named: str) -> Colours:
    return Colours(
        party=tuple(map(QColor, party.split())),
        others=tuple(map(QColor, others.split())),
        **{name: QColor(value) for name, value in named.items()},
    )


# The party's colours are vivid, and mostly from Okabe and Ito's set for colour-blind readers. Everyone
# else's are greyed, so that no foe can be taken for a member of the party.
# Wherever one is used, the name stands beside it.
LIGHT = _colours(
    "#0072b2 #d55e00 #009e73 #c2408f #a87a00 #2229a0 #3aa0dc #8a3fd4",
    "#4a5058 #75645a #66704f #6f607c #546f70 #85707a",
    window="#e9eff3", base="#ffffff", raised="#f9fbfc", line="#cbd6de", text="#14222d", dim="#566875",
    accent="#0a66ad", on_accent="#ffffff", current="#d3e9fb", selected="#e6ecf1", good="#00704f",
    warn="#8f5400", warn_fill="#f2b233", warn_wash="#fdf1d6", bad="#bb2318", bad_wash="#fde4e1",
)  # fmt: skip
DARK = _colours(
    "#56b4e9 #f0803c #2fc79a #f07fc4 #f0e442 #8f90ff #5ee6e6 #a6e04a",
    "#b4bac2 #b5a090 #a3ac8c #a99bb8 #8faaab #c4b0b8",
    window="#111a21", base="#18232c", raised="#24323e", line="#34444f", text="#e7eef3", dim="#98abb9",
    accent="#5ab3f5", on_accent="#08151f", current="#1a4262", selected="#2a3945", good="#52d3a8",
    warn="#f5bd4f", warn_fill="#b87d0c", warn_wash="#3d3217", bad="#ff8577", bad_wash="#48211f",
)  # fmt: skip


def colours() -> Colours:
    """Those in use. A widget that keeps any must fetch them again on `QEvent.PaletteChange`."""
    return DARK if QGuiApplication.palette().base().color().lightness() < 128 else LIGHT


def palette_of(theme: Colours) -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(theme.raised, theme.window)
    for colour, roles in (
        (theme.base, (role.Base, role.ToolTipBase)),
        (theme.raised, (role.AlternateBase, role.Light)),
        (theme.line, (role.Mid, role.Midlight, role.Dark)),
        (theme.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (theme.dim, (role.PlaceholderText,)),
        (theme.accent, (role.Highlight, role.Link, role.Accent)),
        (theme.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, colour)
    faded = QColor(theme.dim)
    faded.setAlpha(150)
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, faded)
    return palette


def sized(font: QFont, scale: float = 1.0, *, bold: bool = False) -> QFont:
    """A font relative to another, so that everything follows the user's text size."""
    font = QFont(font)
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setBold(bold)
    return font
