"""Character sheets in a layout of their owner's. The GM sees each one before it joins a fight.

So the reading is kept simple: a figure is the number beside its label, the first one wins, and anything
unclear is marked. A game supplies a `Vocabulary`.
"""
