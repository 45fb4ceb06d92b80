from swimtracker.core.ruleset import Offers


class Pf2Offers(Offers):
    def plain_actions(self, state, creature):
        return []
