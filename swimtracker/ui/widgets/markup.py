"""Labels and tooltips in which users' text stays text."""

import re
from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel

from swimtracker.core.declarations import SOURCES
from swimtracker.core.model.figures import Figure
from swimtracker.core.ruleset import Ruleset
from swimtracker.ui.widgets.theme import colours
from swimtracker.wording.words import capital, signed


def label(text: str = "", *, wrap: bool = False, dim: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    if wrap:
        widget.setWordWrap(True)
        widget.setMinimumWidth(1)  # a long unbroken name or path must not widen its panel
    if dim:
        widget.setForegroundRole(QPalette.ColorRole.PlaceholderText)
    return widget


def menu_text(text: str) -> str:
    """For a menu or button, where & would mark a key and a tab a shortcut."""
    return " ".join(text.replace("&", "&&").split())


def title_text(text: str) -> str:
    """For a window's title, where [*] would mark unsaved changes."""
    return text.replace("[*]", "[*][*]")


def unbroken(text: str) -> str:
    """So that no line ends between a figure and its unit, or a DC and its chance."""
    return re.sub(r"(?<=\d) (?=%|ft\b|air\b)|(?<=\d:) (?=[<>\d])|(?<=DC) (?=\d)", "\N{NO-BREAK SPACE}", text)


def tooltip(*blocks: str) -> str:
    """From blocks made by `say`, `cite` and `explain`."""
    return f"<qt>{''.join(blocks)}</qt>" if any(blocks) else ""


def say(text: str) -> str:
    return f"<p style='margin:2px 0'>{escape(text)}</p>" if text else ""


def cite(rules: Ruleset, key: str) -> str:
    """A rule, and whether it is the book's or ours."""
    if not key:
        return ""
    rule = rules.rulebook[key]
    source = SOURCES[rule.source]
    return f"<p style='margin:2px 0'><b>{escape(capital(source))}:</b> {escape(rule.text)}</p>"


def explain(rules: Ruleset, heading: str, figure: Figure, *, bonus: bool = False) -> str:
    """A number's parts, each with its source, and the rules behind them."""
    rows = []
    for index, part in enumerate(figure.parts):
        value = signed(part.value) if bonus or index else str(part.value)
        source = SOURCES[rules.rulebook[part.rule].source]
        rows.append(
            f"<tr><td align='right'>{f'{part.value}&nbsp;ft' if figure.chain else value}&nbsp;</td>"
            f"<td>{escape(part.label)}</td>"
            f"<td style='color:{colours().dim.name()}'>&nbsp;{escape(source)}</td></tr>"
        )
    keys = dict.fromkeys(part.rule for part in figure.parts if part.rule not in ("sheet", "gm"))
    cited = "".join(cite(rules, key) for key in keys)
    return f"<p style='margin:6px 0 2px'><b>{escape(heading)}</b></p><table>{''.join(rows)}</table>{cited}"
