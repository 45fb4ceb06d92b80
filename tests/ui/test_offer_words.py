"""The words of the turn panel's offers."""

import pytest

from swimtracker.core.model.steps import Release, ThrowRope
from swimtracker.core.offers import Offer
from swimtracker.core.options import try_offer
from swimtracker.rules.pf1.model import MakeAttack, Pierce
from swimtracker.ui.panels.turn.wording import details, title
from tests.monsters import crocodile
from tests.table import fish, pathfinder


@pytest.mark.parametrize(
    ("kind", "words"),
    [(Pierce, "Pierce the Waves at Bo"), (ThrowRope, "Throw a rope to Bo"), (Release, "Let go of Bo")],
)
def test_a_target_is_joined_to_its_action(kind, words):
    table = pathfinder(Ada={}, Bo={})
    assert title(table.state, Offer(kind(target=table["Bo"].id))) == words


def test_a_grab_is_said_once():
    table = pathfinder(Croc=crocodile(), Ada=fish(ac=12, hp=50))
    bite = try_offer(table.state, Offer(MakeAttack(target=table["Ada"].id)))
    assert details(table.state, bite).count("grapples") == 1
