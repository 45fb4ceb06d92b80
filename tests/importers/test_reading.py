import os
import sys
import time

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swimtracker.importers import ImportResult, limits, read_paste, read_paths, summary
from swimtracker.importers.worker import ImportJob
from tests.importers import samples
from tests.importers.samples import LURKER, RAIDER, all_in, dropped, refusal
from tests.importers.test_formats import LURKER_FILES
from tests.importers.test_homemade import SHEETS
from tests.importers.test_programs import FIGHTING_XML, pcgen
from tests.importers.test_sheet import SAVED


def test_a_folder_s_good_files_load_and_its_bad_ones_are_listed(tmp_path):
    for name, text in {
        "a.txt": LURKER,
        "b.md": "Buy rope.",
        "c/d.TXT": RAIDER,
        ".hid/e.txt": LURKER,
        "f.png": "",
    }.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    result = read_paths([tmp_path, tmp_path / "gone.txt"])
    assert [found.source for found in result.creatures] == ["a.txt", "d.TXT"]
    assert [problem.partition(":")[0] for problem in result.problems] == ["b.md", "gone.txt"]


def test_an_empty_folder_says_so(tmp_path):
    assert "no creature files" in refusal(read_paths([tmp_path]))


def test_progress_moves_within_one_file_and_ends_at_the_total(tmp_path):
    reports = []
    dropped(tmp_path, "many.txt", LURKER * 20, progress=lambda *report: reports.append(report))
    assert reports == sorted(reports)
    assert len(set(reports)) >= 20
    assert reports[-1][0] == reports[-1][1]


@pytest.mark.parametrize(
    ("limit", "value", "data"),
    [
        ("FILE_BYTES", 100, LURKER),
        ("UNPACKED_BYTES", 1000, samples.zipped({"index.xml": " " * 2000})),
        ("FILES", 2, samples.portfolio()),
        ("ROWS", 2, samples.as_csv(samples.PARTY)),
        ("ROWS", 2, SAVED["workbook"]),
        ("MARKUP_DEPTH", 250, "<div>" * 5000 + LURKER),
        ("MARKUP_DEPTH", 250, "<document>" * 252 + "</document>" * 252),
        ("MARKUP_DEPTH", 250, "<document>" * 5000),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isupper() else "",
)
def test_past_a_limit_comes_a_refusal(tmp_path, monkeypatch, limit, value, data):
    monkeypatch.setattr(limits, limit, value)
    assert "the limit of" in refusal(dropped(tmp_path, "big", data))


def test_no_entity_is_fetched(tmp_path):
    (tmp_path / "secret").write_text("Kraken")
    entity = f'<!DOCTYPE Monster [<!ENTITY name SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
    xml = f'<?xml version="1.0"?>{entity}{samples.MONSTER_XML.replace("Silt Lurker", "&name;")}'
    assert "entities" in refusal(dropped(tmp_path, "bestiary.xml", xml))


def finish(job):
    deadline = time.monotonic() + 60
    while not isinstance(answer := job.poll(), ImportResult):
        assert answer.done <= answer.total
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return answer


def test_a_job_gives_what_a_direct_import_does(tmp_path):
    expected = dropped(tmp_path, "many.txt", (LURKER + RAIDER) * 150 + LURKER[:150])
    assert (len(expected.creatures), len(expected.problems)) == (301, 0) and expected.creatures[
        -1
    ].is_unchecked
    assert finish(ImportJob([tmp_path / "many.txt"])) == expected


def test_a_job_reads_a_paste_with_the_encounter_s_rules():
    assert all_in(finish(ImportJob(text="Name\tHP\nWick\t12", rules="newera")))[0].rules == "newera"


def test_a_cancelled_job_gives_nothing():
    job = ImportJob(text=LURKER * 5000)
    job.cancel()
    assert job.poll() == ImportResult()


def check_outcome(result):
    assert result.creatures or result.problems
    for found in result.creatures:
        assert summary(found)["name"]
    for problem in result.problems:
        assert problem.partition(": ")[2]


TEXTS = [
    *LURKER_FILES.values(),
    RAIDER,
    samples.as_csv(samples.PARTY),
    samples.hero_export(samples.hero_xml("Zoë", 21)),
    *SHEETS.values(),
    FIGHTING_XML,
    pcgen(),
    '[[creatures]]\nname = "Wick"\nhp = 3',
]
FILES = [samples.portfolio(), SAVED["workbook"], *(text.encode() for text in TEXTS)]
SCRAPS = [
    "-",
    "0",
    "9" * 5000,
    "\n",
    "(",
    ")",
    '"',
    ",",
    "<",
    "²",
    "٣",
    "ſ",
    "İ",
    "\0",
    "\ud800",
    "Init +1",
    "|",
    "\t",
    "=",
    "/",
    " CR 1",
]
seeded = settings(derandomize=True, deadline=None, max_examples=400, database=None)


@st.composite
def damaged(draw, originals, scraps):
    data = draw(st.sampled_from(originals))
    for _ in range(draw(st.integers(1, 4))):
        at, scrap = draw(st.integers(0, len(data))), draw(scraps)
        data = data[:at] + scrap + data[at + draw(st.sampled_from([0, len(scrap), 30])) :]
    return data


@seeded
@given(st.text() | damaged(TEXTS, st.sampled_from(SCRAPS) | st.text(max_size=5)), st.booleans())
def test_any_text_gives_creatures_or_a_refusal(text, as_html):
    check_outcome(read_paste("", text) if as_html else read_paste(text))


@seeded
@given(data=st.binary() | damaged(FILES, st.binary(max_size=4)))
def test_any_bytes_give_creatures_or_a_refusal(tmp_path_factory, data):
    check_outcome(dropped(tmp_path_factory.getbasetemp(), "anything", data))


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always text")
def test_a_file_whose_name_is_not_text_can_be_sent_on(tmp_path):
    (tmp_path / os.fsdecode(b"cr\xe9w.csv")).write_text("Name,HP\nAda,12\n")
    result = read_paths([tmp_path])
    assert msgspec.json.decode(msgspec.json.encode(result))["creatures"][0]["source"] == "cr?w.csv"
