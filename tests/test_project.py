"""What is shipped agrees with what is in the tree."""

import tomllib
from pathlib import Path

import pytest

from swimtracker import presets
from swimtracker.cli import main

ROOT = Path(__file__).parent.parent
SAMPLES = sorted((ROOT / "resources/samples").iterdir())


def test_every_package_is_shipped():
    setup = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["setuptools"]
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in ROOT.glob("swimtracker/**/*.py")}
    assert set(setup["packages"]) == found | setup["package-dir"].keys()


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_each_sample_plays_and_is_named_in_the_help(path, capsys):
    assert main(["run", str(path)]) == 0
    assert presets.sample_title(path.stem) in capsys.readouterr().out.replace("\\", "")
    with pytest.raises(SystemExit):
        main(["--help"])
    assert path.stem in capsys.readouterr().out
