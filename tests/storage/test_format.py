"""The stored format: its names, the kept files of each version, and the round trip."""

import gzip
import json
import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest

from swimtracker.core.model import steps
from swimtracker.errors import UserError
from swimtracker.exports.render import FORMATS, render
from swimtracker.rules import RULESETS, ruleset
from swimtracker.storage import swimfile
from swimtracker.storage.document import Document, read_history, write_new
from swimtracker.storage.records import Reader, Rows
from swimtracker.storage.rows import BLOCK, VERSION, pack, unpack
from tests.history.fights import new_fight, play, random_history, whole
from tests.storage.keep import KEPT, as_stored, expected_path, shape
from tests.table import every_game

CURRENT = KEPT / f"version-{VERSION}"
ADVICE = 'See "Changing the format" in docs/development/file-format.md.'
GAMES = pytest.mark.parametrize("rules", RULESETS.values(), ids=list(RULESETS))
FILES = pytest.mark.parametrize(
    "path", sorted(KEPT.glob("*/*.swim")), ids=lambda path: f"{path.parent.name}-{path.stem}"
)


@GAMES
def test_the_stored_shape_changes_only_with_the_version(rules):
    assert shape(rules) == json.loads((CURRENT / f"{rules.name}.shape.json").read_text()), ADVICE


@pytest.mark.parametrize("path", sorted(KEPT.glob("*/*.shape.json")), ids=str)
def test_every_word_that_a_released_file_can_hold_is_still_known(path):
    known = shape(ruleset(path.name.partition(".")[0]))["words"]
    for name, words in json.loads(path.read_text())["words"].items():
        assert set(words.split()) <= set(known[name].split()), name


def test_files_of_every_version_and_game_are_kept():
    for version in range(1, VERSION + 1):
        assert {path.stem for path in KEPT.glob(f"version-{version}/*.swim")} >= {"pf1", "newera"}
    assert {path.stem for path in CURRENT.glob("*.swim")} == set(RULESETS)


def within(expected, found):
    """`found`, without the keys that later versions have added."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: within(expected[key], found[key]) for key in expected if key in found}
    if isinstance(expected, list) and isinstance(found, list) and len(expected) == len(found):
        return [within(*pair) for pair in zip(expected, found, strict=True)]
    return found


def as_in_version_2(value):
    """Today's records with the keys that they had then, added to their own."""
    if isinstance(value, list):
        return [as_in_version_2(each) for each in value]
    if not isinstance(value, dict):
        return value
    record = {key: as_in_version_2(each) for key, each in value.items()}
    if "hold" in record:
        hold = record["hold"] or {}
        record |= {"carrier": hold.get("holder"), "gripped": hold.get("kind") == "grip"}
        record |= {"grappled": hold.get("won", False), "pinned": hold.get("pinned", False)}
    if "kept_grips" in record:
        record["kept_grip"] = bool(record["kept_grips"])
    if "type" in record:
        record |= {
            "type": record["type"].replace("Hold", "Carry"),
            "nonlethal": record.get("to") == "nonlethal",
        }
        record |= {"means": record.get("using"), "cover": record.get("detail")}
    return record


def without_what_was_dropped(expected, rules):
    """Version 2 stored these, though nothing read them."""
    if isinstance(expected, list):
        return [without_what_was_dropped(each, rules) for each in expected]
    if not isinstance(expected, dict):
        return expected
    dropped = (
        {"breath_dc"}
        if expected.get("type") == "BreathHeld"
        else rules.unused
        if "floats" in expected
        else ()
    )
    return {
        key: without_what_was_dropped(each, rules) for key, each in expected.items() if key not in dropped
    }


@FILES
def test_a_kept_file_opens_whole(path):
    history, version = read_history(path), swimfile.read(path).version
    expected, found = json.loads(gzip.decompress(expected_path(path).read_bytes())), as_stored(history)
    if version == 1:
        assert all(entry.pop() is None for entry in found["entries"])  # it kept no steps
    if version < 3:
        expected, found = without_what_was_dropped(expected, history.state.rules), as_in_version_2(found)
    assert within(expected, found) == expected


@FILES
def test_a_kept_file_exports_in_every_format(path):
    history = read_history(path)
    name = history.state.creatures[0].name.encode()
    for format in FORMATS:
        assert name in render(history, format)
        assert render(history, format, players=True)


@FILES
def test_a_kept_file_can_be_played_on(path, tmp_path):
    document = Document.open(shutil.copy(path, tmp_path))
    play(document.history, 3)
    document.close()
    assert document.problem is None
    assert whole(read_history(document.path)) == whole(document.history)


@pytest.mark.parametrize("seed", range(12))
@every_game
def test_a_random_fight_comes_back_as_it_was(game, seed, tmp_path):
    history = random_history(game, seed, 150)
    write_new(history, tmp_path / "fight.swim")
    found = read_history(tmp_path / "fight.swim")
    assert whole(found) == whole(history)
    for entry, again in zip(history.entries, found.entries, strict=True):
        assert (again.state, again.events) == (entry.state, entry.events)
        assert [type(each.step) for each in again.played] == [type(each.step) for each in entry.played]


@pytest.mark.parametrize("spoil", [lambda each: each.pop("hp"), lambda each: each.update(hp="ten")])
def test_a_missing_or_mistyped_field_is_damage(spoil):
    rows = Rows()
    rows.extend(new_fight().entries)
    state = unpack(rows.all[0].state)
    spoil(state["creatures"][0])
    (entry,) = Reader([rows.all[0]._replace(state=pack(state))], VERSION, "ferry.swim").entries()
    with pytest.raises(UserError, match="step 0 can't be read"):
        _ = entry.state


def test_a_stat_block_is_stored_once_however_many_have_it_and_however_long_they_play(tmp_path):
    text, attacks = (
        "Sahuagin CR 2, of the salt marsh. " * 50,
        [{"name": "trident of the marsh", "rider": "x" * 300}],
    )
    document = Document(new_fight())
    document.save_as(tmp_path / "raid.swim")
    for name in ("Ada", "Bo", "Cy"):
        play(document.history, step=steps.Add(creature={"name": name, "text": text, "attacks": attacks}))
        play(document.history, BLOCK, steps.Heal(who=document.history.state.serial, amount=1, temp=True))
        document.close()
        document = Document.open(document.path)
    assert {each.text for each in document.history.state.creatures} == {"", text.strip()}
    with closing(sqlite3.connect(document.path)) as database:
        rows = database.execute("SELECT state, events, played, pool FROM entries").fetchall()
    holding = [row for row in rows if any(b"marsh" in zlib.decompress(blob) for blob in row if blob)]
    assert len(holding) == 1


@pytest.mark.parametrize(
    "spoil",
    [lambda each: each.pop("other"), lambda each: each.update(more=1), lambda each: each.update(round="one")],
)
def test_a_missing_unknown_or_mistyped_field_of_an_event_is_damage(spoil):
    rows = Rows()
    rows.extend(new_fight().entries)
    events = unpack(rows.all[0].events)
    spoil(events[0])
    (entry,) = Reader([rows.all[0]._replace(events=pack(events))], VERSION, "ferry.swim").entries()
    with pytest.raises(UserError) as raised:
        _ = entry.events
    assert raised.value.code == "damaged"
