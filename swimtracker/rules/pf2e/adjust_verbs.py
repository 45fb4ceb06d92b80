"""Elite and weak as words of the one line, as in `elite croc`."""

from functools import partial

from swimtracker.core.line.arguments import read_arguments
from swimtracker.core.line.words import Words
from swimtracker.core.model import steps
from swimtracker.core.offers import Focus, Offer, Verb, all_of
from swimtracker.core.refusal import Refusal

_ADJUSTMENTS = {"elite": "elite", "weak": "weak", "normal": None}


def _read(word: str, focus: Focus, words: Words) -> Offer:
    """It is for each that is named or, with no name, selected."""
    creatures = read_arguments(focus, [], words).everyone or list(focus.subjects)
    if not creatures:
        raise Refusal("Say whom.", code="no-target")
    taken = [steps.Set(who=each.id, changes={"adjust": _ADJUSTMENTS[word]}) for each in creatures]
    return all_of(taken, f"Make {', '.join(each.name for each in creatures)} {word}")


VERBS = [Verb(word, partial(_read, word), "adjust") for word in _ADJUSTMENTS]
