"""What the GM's window calls an encounter. Players never get these names, which may tell of a hidden foe."""

from contextlib import suppress
from pathlib import Path

from swimtracker.core import naming
from swimtracker.core.model.state import UNTITLED, Encounter
from swimtracker.core.model.steps import Retitle
from swimtracker.errors import UserError
from swimtracker.storage.document import read_history
from swimtracker.storage.files import file_stem
from swimtracker.storage.recent import Recent, is_named_by_user
from swimtracker.ui.mode import TextQuestion
from swimtracker.ui.session import Session

_LONGEST_TITLE = 200


def title_of(state: Encounter) -> str:
    """Until it has one, its water and its foes."""
    return (state.title == UNTITLED and naming.description(state.water, state.creatures)) or state.title


def full_name(path: Path | None, title: str) -> str:
    """With the name of its file first, if the GM chose that and it says more."""
    if path is None or not is_named_by_user(path) or path.stem == file_stem(title):
        return title
    return path.stem if title == UNTITLED else f"{path.stem} · {title}"


def name_of_recent(found: Recent) -> str:
    title = found.title
    if title == UNTITLED and found.round == 0:  # a scene is short, and a fight got its title as it started
        with suppress(UserError):  # opening it will say why
            title = title_of(read_history(found.path).state)
    return full_name(found.path, title[:60])


def ask_for_title(session: Session) -> None:
    def preview(text: str, _: bool) -> str:
        if not 1 <= len(text.strip()) <= _LONGEST_TITLE:
            raise UserError(f"Type a name of up to {_LONGEST_TITLE} letters.")
        return "File ▸ Recent lists it by this name. The players see it too."

    def accept(text: str, switched: bool) -> None:
        preview(text, switched)
        session.take(Retitle(text=text.strip()))

    title = "" if session.state.title == UNTITLED else session.state.title
    session.ask(TextQuestion("Name this encounter", accept, preview, "Week 2: the ford", title))
