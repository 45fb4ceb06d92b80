"""Made-up 5E creatures, in the layouts and files that GMs have them in."""

import io

from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, TextStringObject

OLD = """\
Weir Strangler
Large monstrosity, unaligned
Armor Class 14 (16 in weeds)
Hit Points 68 (8d10 + 24)
Speed 10 ft., swim 40 ft.
STR DEX CON INT WIS CHA
18 (+4) 8 (−1) 16 (+3) 4 (−3) 12 (+1) 6 (−2)
Saving Throws Con +6
Skills Athletics +7, Stealth +2
Damage Resistances cold; bludgeoning, piercing, and slashing from nonmagical attacks that aren’t silvered
Condition Immunities prone
Senses blindsight 30 ft., passive Perception 11
Languages —
Challenge 5 (1,800 XP)
Hold Breath. The strangler can hold its breath for 20 minutes.
Weed Cloak. In weeds, attack rolls against it have disadvantage.
Actions
Multiattack. The strangler makes three attacks: two with its fronds and one with its beak.
Frond. Melee Weapon Attack: +7 to hit, reach 15 ft., one target. Hit: 8 (1d8 + 4) bludgeoning damage plus \
3 (1d6) cold damage. If the target is Medium or smaller, it is grappled (escape DC 15). Until this grapple \
ends, the target is restrained. The strangler has two fronds, each of which can grapple one target.
Beak. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) piercing damage, and the \
target must succeed on a DC 14 Constitution saving throw or be poisoned for 1 minute. The target can repeat \
the saving throw at the end of each of its turns, ending the effect on itself on a success.
Pebble. Ranged Weapon Attack: +2 to hit, range 20/60 ft., one target. Hit: 1 bludgeoning damage.
Silt Jet (Recharge 5–6). Each creature in a 30-foot line must make a DC 14 Dexterity saving throw, taking \
14 (4d6) bludgeoning damage on a failed save, or half as much damage on a successful one.
Millers dread the weir strangler, and leave a goat on the bank every spring.
"""

NEW = """\
Brine Matron
Medium or Small Fey, Neutral Evil
AC 15 Initiative +5 (15)
HP 91 (14d8 + 28)
Speed 30 ft., Swim 50 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 12 +1 +1 Dex 14 +2 +5 Con 15 +2 +2
Int 10 +0 +0 Wis 9 −1 −1 Cha 18 +4 +7
Immunities Cold; Charmed, Frightened
Senses Darkvision 60 ft.; Passive Perception 9
Languages Sylvan
CR 6 (XP 2,300; PB +3)
Traits
Amphibious. The matron can breathe air and water.
Legendary Resistance (2/Day, or 3/Day in Lair). The matron may turn a failed save into a success.
Reek. Constitution Saving Throw: DC 13, any creature that starts its turn in a 10-foot Emanation. Failure: \
The target has the Poisoned condition until the start of its next turn. Success: The target is immune to \
this Reek for 24 hours.
Actions
Multiattack. The matron makes two attacks, using Gaff or Salt Bolt in any combination, and uses Undertow.
Gaff. Melee or Ranged Attack Roll: +5, reach 10 ft. or range 20/60 ft. Hit: 9 (2d6 + 2) Piercing damage. If \
the target is a Large or smaller creature, it has the Prone condition.
Salt Bolt. Ranged Attack Roll: +7, range 90 ft. Hit: 13 (2d8 + 4) Necrotic damage.
Undertow (2/Day). Strength Saving Throw: DC 15, one Medium or smaller creature within 30 feet. Failure: 7 \
(2d6) Cold damage, and the target has the Grappled condition (escape DC 13). Until the grapple ends, the \
target is suffocating and takes 3 (1d6) Cold damage at the start of each of its turns. Success: Half damage.
Reactions
Murk (1/Day). Trigger: The matron is hit while underwater. Response: Black ink fills a 15-foot Cube, which \
is Heavily Obscured for 1 minute, and she moves up to its Swim Speed.
Legendary Actions
Legendary Action Uses: 2 (3 in Lair). She acts after another creature's turn.
Undertow. The matron uses Undertow.
"""

BREW = """\
{{monster,frame
## Bog Newt
*Small beast, unaligned*
___
**Armor Class** :: 12 (natural armor)
**Hit Points** :: 7 (2d6)
**Speed** :: 20 ft., swim 30 ft.
___
|  STR  |  DEX  |  CON  |  INT  |  WIS  |  CHA  |
|:-----:|:-----:|:-----:|:-----:|:-----:|:-----:|
|8 (-1)|14 (+2)|10 (+0)|2 (-4)|9 (-1)|4 (-3)|
___
**Challenge** :: 1/8 (25 XP)
___
***Amphibious.*** It is at home on land and in ponds.
:
### Actions
***Sticky tongue.*** *Melee Weapon Attack:* +4 to hit, reach 10 ft., one target. *Hit:* 4 \
(1d4 + 2) acid damage.
}}
"""

NOTE = """\
```statblock
"name": "Bog Newt"
size: Small
type: beast
ac: !!int "12"
hp: 7
speed: 20 ft., swim 30 ft.
stats: [8, 14, 10, 2, 9, 4]
saves: ""
cr: 1/8
traits:
  - [Amphibious, It is at home on land and in ponds.]
actions:
- name: Sticky tongue
  desc: "Melee Weapon Attack +4 to hit, reach 10 ft., one target.
    4 (1d4 + 2) acid damage."
```
"""

RECORD = {
    "Name": "Bog Newt",
    "Type": "Small beast, unaligned",
    "HP": {"Value": 7, "Notes": "(2d6)"},
    "AC": {"Value": 12, "Notes": ""},
    "Speed": ["20 ft.", "swim 30 ft."],
    "Abilities": {"Str": 8, "Dex": 14, "Con": 10, "Int": 2, "Wis": 9, "Cha": 4},
    "Challenge": "1/8",
    "Traits": [{"Name": "Amphibious", "Content": "It is at home on land and in ponds."}],
    "Actions": [
        {
            "Name": "Sticky tongue",
            "Content": "Melee Weapon Attack: +4 to hit, reach 10 ft., one target. "
            "Hit: 4 (1d4 + 2) acid damage.",
        }
    ],
}

FORM = {
    "CharacterName": "Zoë Marsh", "ClassLevel": "Fighter 5", "Race ": "Lightfoot Halfling", "ProfBonus": "+3",
    "AC": "17", "Initiative": "+2", "Speed": "25", "HPMax": "44", "HPCurrent": "9", "Athletics": "+6",
    "STR": "16", "STRmod": "+3", "DEX": "2", "DEXmod ": "14", "CON": "+2", "CONmod": "15",
    "ST Constitution": "+5", "Features and Traits": "Second Wind\nExtra Attack",
    "Wpn Name": "Trident", "Wpn1 AtkBonus": "+6", "Wpn1 Damage": "1d8+3",
    "Wpn Name 2": "Acid Splash", "Wpn2 AtkBonus ": "DC 12", "Wpn2 Damage ": "2d6 acid",
}  # fmt: skip


def pdf(fields):
    writer = PdfWriter()
    page = writer.add_blank_page(100, 100)
    page[NameObject("/Annots")] = ArrayObject(
        DictionaryObject(
            {NameObject("/T"): TextStringObject(name), NameObject("/V"): TextStringObject(value)}
        )
        for name, value in fields.items()
    )
    writer.write(data := io.BytesIO())
    return data.getvalue()
