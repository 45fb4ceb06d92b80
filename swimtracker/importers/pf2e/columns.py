"""What people call the columns of a second edition party sheet."""

from swimtracker.importers.games import COMMON_HEADINGS

HEADINGS = COMMON_HEADINGS | {
    "init": "perception perceptionmod perc percep per " + COMMON_HEADINGS["init"],
    "level": "level lvl lv characterlevel",
    "size": "size",
    "traits": "traits",
    "class_dc": "classdc",
    "str": "str strength strscore",
    "con": "con constitution conscore",
    "str_mod": "strmod strengthmod strengthmodifier",
    "con_mod": "conmod constitutionmod constitutionmodifier",
    "athletics": "athletics athleticsmod ath athl",
    "acrobatics": "acrobatics acrobaticsmod acro",
    "skills": "skills",
    "fort": "fort fortitude fortsave fortitudesave",
    "ref": "ref reflex refsave reflexsave",
    "will": "will willsave",
    "spell_dc": "spelldc",
    "spell_attack": "spellattack",
    "immune": "immune immunities",
    "resist": "resist resistances",
    "weak": "weak weakness weaknesses",
    "feats": "feats",
    "breath": "breath breathrounds roundsofair air",
    "melee": "melee strike strikes attack attacks",
    "ranged": "ranged",
}
SURE_ENTRIES = frozenset({"class_dc"})
LIKELY_ENTRIES = frozenset({"athletics", "fort"})
