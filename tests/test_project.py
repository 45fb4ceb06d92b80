"""What is shipped agrees with what is in the tree."""

import re
from pathlib import Path

import pytest

from swimtracker import presets
from swimtracker.cli import main
from swimtracker.scripts.read import read_script
from swimtracker.ui.launch import DEBIAN_PACKAGES

ROOT = Path(__file__).parent.parent
SAMPLES = sorted((ROOT / "resources/samples").iterdir())


@pytest.mark.parametrize("name", ["docs/installing.md", ".ci/debian.sh"])
def test_the_linux_libraries_in_the_error_advice_are_documented_and_tested(name):
    words = re.findall(r"[\w.-]+", (ROOT / name).read_text(encoding="utf-8"))
    assert set(DEBIAN_PACKAGES.split()) <= set(words)


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_each_sample_plays_and_is_named_in_the_help(path, capsys):
    assert main(["run", str(path)]) == 0
    assert presets.sample_title(path.stem) in capsys.readouterr().out.replace("\\", "")
    assert presets.sample_game(path.stem) == read_script(path).rules
    with pytest.raises(SystemExit):
        main(["--help"])
    assert path.stem in capsys.readouterr().out
