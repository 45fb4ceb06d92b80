"""JSON and notes, as they come out of a chat or an editor."""

import json

import pytest

from swimtracker.errors import UserError
from swimtracker.importers.detect import read_text
from swimtracker.importers.formats.notes import statblocks

LIST = json.dumps(
    [{"Name": "Pip", "HP": {"Value": 12}, "AC": {"Value": 14}, "Abilities": {"Str": 8, "Dex": 16, "Con": 12}}]
)


def read(text):
    return [(found.rules, found.fields) for found in (each() for each in read_text(text, "pasted", None))]


def test_json_in_a_fence_is_read_as_it_is_without():
    assert read(f"```json\n{LIST}\n```\n") == read(LIST)
    assert read(LIST)[0][0] == "5e"


@pytest.mark.parametrize(
    "text", [LIST[:-1] + ",]", LIST.replace("12", "NaN"), LIST[:-9], f"// party\n{LIST}"]
)
def test_a_damaged_list_is_refused_and_not_taken_for_a_sheet(text):
    with pytest.raises(UserError, match="JSON is damaged"):
        read(text)


def test_no_break_spaces_in_a_note_are_spaces():
    note = '```statblock\nname: "Eel"\nattacks:\n  - name: "Bite"\n    desc: "It hurts."\n```\n'
    assert statblocks(note.replace(" ", "\N{NO-BREAK SPACE}")) == statblocks(note)
    assert statblocks(note)[0]["attacks"] == [{"name": "Bite", "desc": "It hurts."}]
