"""The names of the core spells. They tell a line break inside a name from one between two names."""

import re

from swimtracker.rules.pf1.spells import spell_names

_CORE = """
acid fog, air walk, alarm, align weapon, alter self, analyze dweomer, animal growth, animal messenger,
animal shapes, animal trance, animate dead, animate objects, animate plants, animate rope, antilife shell,
antimagic field, antipathy, arcane eye, arcane lock, arcane mark, arcane sight, astral projection, atonement,
augury, awaken, baleful polymorph, banishment, bear's endurance, beast shape, bestow curse, binding,
black tentacles, blade barrier, blasphemy, bleed, bless water, bless weapon, blight, blink, break enchantment,
breath of life, call lightning storm, calm animals, calm emotions, chaos hammer, charm animal, chill metal,
chill touch, circle of death, clairaudience/clairvoyance, clenched fist, cloak of chaos, cloudkill, command,
command plants, command undead, commune, commune with nature, comprehend languages, consecrate,
contact other plane, contagion, contingency, continual flame, control plants, control undead, control weather,
control winds, create food and water, create greater undead, create undead, create water, creeping doom,
crushing despair, crushing hand, curse water, dancing lights, darkness, darkvision, daylight, daze monster,
death knell, death ward, deathwatch, deep slumber, deeper darkness, delay poison, delayed blast fireball,
demand, desecrate, destruction, detect animals or plants, detect chaos, detect evil, detect good, detect law,
detect magic, detect poison, detect scrying, detect secret doors, detect snares and pits, detect thoughts,
detect undead, dictum, dimensional anchor, dimensional lock, diminish plants, discern lies, discern location,
disguise self, disintegrate, dismissal, dispel chaos, dispel evil, dispel good, dispel law, disrupt undead,
divination, divine power, dominate animal, dream, eagle's splendor, earthquake, elemental body,
elemental swarm, endure elements, energy drain, enervation, enlarge person, enthrall, entropic shield,
ethereal jaunt, etherealness, expeditious retreat, eyebite, fabricate, faerie fire, false vision,
feather fall, feeblemind, find the path, find traps, finger of death, fire seeds, fire shield, fire storm,
flame arrow, flame blade, flame strike, flaming sphere, flare, flesh to stone, floating disk, fly, fog cloud,
forcecage, forceful hand, foresight, fox's cunning, freedom, gaseous form, gate, geas, geas/quest,
gentle repose, ghost sound, ghoul touch, giant vermin, glibness, globe of invulnerability, glyph of warding,
good hope, goodberry, grasping hand, grease, guidance, gust of wind, hallow, hallucinatory terrain,
halt undead, harm, heat metal, heroes' feast, hide from animals, hide from undead, hold animal, hold portal,
holy aura, holy word, hydraulic push, hydraulic torrent, hypnotism, ice storm, identify, illusory wall,
implosion, imprisonment, incendiary cloud, insanity, insect plague, invisibility purge, invisibility sphere,
iron body, irresistible dance, jump, keen edge, knock, know direction, legend lore, levitate, light,
limited wish, locate creature, locate object, longstrider, lullaby, mage hand, mage's disjunction,
mage's sword, magic aura, magic fang, magic jar, magic mouth, magic stone, magic vestment, major creation,
major image, make whole, maze, meld into stone, mending, message, meteor swarm, mind blank, mind fog,
minor creation, minor image, miracle, mirage arcana, misdirection, mislead, modify memory, mount, move earth,
nightmare, nondetection, obscure object, obscuring mist, open/close, order's wrath, overland flight,
owl's wisdom, pass without trace, passwall, permanent image, persistent image, phantasmal killer,
phantom steed, phase door, planar ally, planar binding, plane shift, plant growth, poison, polar ray,
polymorph, polymorph any object, power word blind, power word kill, power word stun, prestidigitation,
prismatic sphere, prismatic spray, prismatic wall, produce flame, programmed image, project image,
protection from arrows, protection from energy, protection from spells, prying eyes, purify food and drink,
pyrotechnics, quench, rage, rainbow pattern, raise dead, ray of enfeeblement, ray of exhaustion, read magic,
reduce person, regenerate, reincarnate, remove blindness/deafness, remove curse, remove disease, repel wood,
repulsion, resilient sphere, resist energy, resistance, restoration, resurrection, reverse gravity,
righteous might, rope trick, rusting grasp, sanctuary, scare, scintillating pattern, screen, scrying,
see invisibility, seeming, sending, shades, shadow conjuration, shadow evocation, shadow walk, shapechange,
shatter, shield of law, shield other, shillelagh, shout, silence, silent image, simulacrum, slay living,
sleet storm, snare, soften earth and stone, solid fog, song of discord, soul bind, speak with animals,
speak with dead, speak with plants, spectral hand, spell immunity, spell resistance, spell turning,
spider climb, spike growth, spike stones, spiritual weapon, stabilize, statue, status, stone shape,
stone tell, stone to flesh, stoneskin, storm of vengeance, suggestion, summon, summon monster,
summon nature's ally, summon swarm, sunbeam, sunburst, symbol of death, symbol of fear, symbol of insanity,
symbol of pain, symbol of persuasion, symbol of sleep, symbol of stunning, symbol of weakness, sympathy,
telekinesis, telepathic bond, teleport, teleport object, temporal stasis, time stop, tiny hut, tongues,
touch of fatigue, touch of idiocy, transmute mud to rock, transmute rock to mud, transport via plants,
trap the soul, tree shape, tree stride, true resurrection, true seeing, true strike, undetectable alignment,
unhallow, unholy aura, unholy blight, unseen servant, veil, ventriloquism, virtue, vision,
wail of the banshee, wall of fire, wall of force, wall of ice, wall of iron, wall of stone, wall of thorns,
warp wood, waves of exhaustion, waves of fatigue, weird, whirlwind, whispering wind, wind walk, wind wall,
wish, wood shape, word of chaos, word of recall, zone of silence, zone of truth
"""
_NAMES = frozenset(
    [
        *spell_names(),
        *re.split(r",\s", _CORE.strip()),
        *(
            f"{spell} {alignment}"
            for spell in ("protection from", "magic circle against")
            for alignment in ("chaos", "evil", "good", "law")
        ),
    ]
)
_VARIANT = re.compile(
    r"^(?:(?:greater|lesser|mass|quickened|empowered|maximized|extended) )+| (?:[ivx]{1,4})$"
)


def is_spell_name(name: str) -> bool:
    """`name` is in lower case."""
    return _VARIANT.sub("", name.replace("’", "'")) in _NAMES
