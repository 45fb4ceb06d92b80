import re
from pathlib import Path

import pytest

from docs import make_keys
from swimtracker import __version__
from swimtracker.ui.commands.menu_bar import menu_bar
from swimtracker.ui.dialogs.guide import anchor_of

ROOT = Path(__file__).parent.parent
DOCS = ROOT / "docs"
GUIDE = sorted(DOCS.glob("*.md"))
INSTALLED = [*GUIDE, *sorted(DOCS.glob("reference/*.md"))]
MANUAL = sorted(DOCS.rglob("*.md"))


def text_of(page):
    return page.read_text(encoding="utf-8")


def links(page):
    """The file and the anchor of each link and picture, but for those on the web."""
    found = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text_of(page))
    return [((page.parent / path).resolve() if path else page, anchor) for path, anchor in found]


def targets(*pages):
    return {target for page in pages for target, _ in links(page)}


def test_the_list_of_keys_is_current(qapp):
    assert text_of(make_keys.PAGE) == make_keys.page(), "run: python -m docs.make_keys"


def test_the_guide_stays_short():
    assert sum(len(text_of(page).split()) for page in GUIDE) <= 7000


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", ROOT / "CHANGELOG.md", *MANUAL], ids=lambda page: str(page.relative_to(ROOT))
)
def test_every_link_leads_somewhere(page):
    for target, anchor in links(page):
        assert target.exists()
        if anchor:
            assert anchor in map(anchor_of, re.findall(r"^#+ (.*)", text_of(target), re.MULTILINE))


def test_the_readme_leads_to_every_page():
    assert set(MANUAL) <= targets(ROOT / "README.md")


def test_the_installed_pages_lead_to_each_other_and_their_pictures_and_to_nothing_else():
    assert targets(DOCS / "README.md") | {DOCS / "README.md"} == set(INSTALLED)
    assert targets(*INSTALLED) - set(INSTALLED) == set(DOCS.glob("images/*"))


def test_each_menu_item_that_the_manual_names_is_in_that_menu():
    items = {
        (menu.name, getattr(item, "label", None) or item.title)
        for menu in menu_bar()
        for item in menu.items
        if item
    }
    named = {each for page in INSTALLED for each in re.findall(r"\*\*(\w+) ▸ ([^*]+)\*\*", text_of(page))}
    assert named
    assert {(menu, label.rstrip("…")) for menu, label in named} <= {(m, it.rstrip("…")) for m, it in items}


def test_the_changelog_begins_with_this_version():
    assert re.findall(r"^## (.*)", text_of(ROOT / "CHANGELOG.md"), re.MULTILINE)[0] == __version__
