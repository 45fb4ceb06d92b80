"""One made-up monster, with its powers, as each d20 game prints it."""

_LORE = "It lies in the silt for days on end, and stirs only when a keel passes above it.\n" * 8

BLOCKS = {
    "pf1": """\
{name} CR 3
XP 800
NE Large magical beast (aquatic)
Init –1; Senses darkvision 60 ft., low-light vision; Perception +6
DEFENSE
AC 16, touch 8, flat-footed 16 (–1 Dex, +8 natural, –1 size)
hp {hp} (4d10+12)
Fort +7, Ref +3, Will +2; +2 vs. fear
Immune cold, paralysis; Resist acid 5; SR 14
OFFENSE
Speed 10 ft., swim 40 ft.
Melee bite +8 (1d8+7 plus grab and poison)
Special Attacks breath weapon (20-ft. cone, 4d6 acid, Reflex DC 15 half), rake (2 claws +8, 1d4+5)
Spell-Like Abilities (CL 4th; concentration +2)
3/day—fog cloud, hold person (DC 10)
STATISTICS
Str 21, Dex 8, Con 17, Int 3, Wis 12, Cha 6
Base Atk +4; CMB +10; CMD 19 (can’t be tripped)
Feats Endurance, Skill Focus (Swim)
Skills Perception +6, Stealth +2 (+10 in mud), Swim +19
SQ amphibious
ECOLOGY
Environment warm deltas
SPECIAL ABILITIES
Poison (Ex) Injury; save Fort DC 15; frequency 1/round for 4 rounds; effect 1d2 Dex; cure 1 save.
Wallow (Ex) """
    + _LORE,
    "pf2e": """\
{name} Creature 3
Large Amphibious Beast
Perception +9; darkvision
Skills Athletics +11, Stealth +8
Str +5, Dex -1, Con +3, Int -4, Wis +1, Cha -2
AC 18; Fort +12, Ref +6, Will +7
HP {hp}; Immunities cold, paralyzed; Resistances acid 5
Speed 10 feet, swim 40 feet
Melee [one-action] jaws +12, Damage 1d10+5 piercing plus Grab and silt venom
Melee [one-action] claw +12 (agile), Damage 1d6+5 slashing
Primal Innate Spells DC 17; 2nd mist, hydraulic push; Cantrips (2nd) daze
Constrict [one-action] 1d6+5 bludgeoning, DC 20
Silt Venom (poison) Saving Throw DC 19 Fortitude; Maximum Duration 4 rounds; Stage 1 1d4 poison damage \
(1 round); Stage 2 1d6 poison damage and clumsy 1 (1 round)
Bile [two-actions] (acid) It spits a 20-foot cone, for 4d6 acid damage (DC 19 basic Reflex save). \
It can't use Bile again for 1d4 rounds.
Wallow """
    + _LORE,
    "5e": """\
{name}
Large monstrosity, unaligned
Armor Class 16 (natural armor)
Hit Points {hp} (4d10 + 12)
Speed 10 ft., swim 40 ft.
STR DEX CON INT WIS CHA
21 (+5) 8 (−1) 17 (+3) 3 (−4) 12 (+1) 6 (−2)
Skills Perception +3, Stealth +3
Damage Resistances acid
Damage Immunities cold
Condition Immunities paralyzed
Senses darkvision 60 ft., passive Perception 13
Challenge 3 (700 XP)
Amphibious. It is at home in air and water.
Innate Spellcasting. Its spellcasting ability is Wisdom (spell save DC 11).
3/day each: fog cloud, hold person
Wallow. """
    + _LORE
    + """\
Actions
Multiattack. It makes three attacks: one with its bite and two with its claws.
Bite. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 9 (1d8 + 5) piercing damage, and the \
target must succeed on a DC 13 Constitution saving throw or be poisoned for 1 minute.
Claw. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 7 (1d4 + 5) slashing damage, and the \
target is grappled (escape DC 15).
Bile (Recharge 5–6). Each creature in a 20-foot cone must make a DC 13 Dexterity saving throw, taking \
14 (4d6) acid damage on a failed save, or half as much damage on a successful one.
""",
}
