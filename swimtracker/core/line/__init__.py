"""The one line: what, then whom, then any numbers, as in "haste party" or "7d6 elec ref 18 skum".

`words` splits it, `readings` matches its start against the verbs, and `arguments` reads the rest as the keys
of a step. `verbs` has those of every game; a game adds its own through `Offers.verbs`.
"""
