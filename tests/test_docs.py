"""The docs point only at pages, headings, pictures and source files that exist."""

import re

import pytest

from tests.support import ROOT

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "fixtures/README.md"]
SOURCE_ROOTS = ROOT, ROOT / "replayer", ROOT / "frontend/src", ROOT / "fixtures"
SOURCE_FOLDERS = {path.name for root in SOURCE_ROOTS for path in root.iterdir() if path.is_dir()}
each_page = pytest.mark.parametrize("page", sorted(str(page.relative_to(ROOT)) for page in PAGES))


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    """Each relative link's file and anchor."""
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        yield (page.parent / path).resolve() if path else page, anchor


@each_page
def test_links_and_pictures_exist(page):
    broken = [
        (path, anchor)
        for path, anchor in links(ROOT / page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


@each_page
def test_source_paths_exist(page):
    paths = re.findall(r"`([\w.-]+/[\w./-]*)`", (ROOT / page).read_text())
    missing = [
        path
        for path in paths
        if path.split("/")[0] in SOURCE_FOLDERS or path.endswith((".py", ".ts", ".tsx", ".css"))
        if not any((root / path).exists() for root in SOURCE_ROOTS)
    ]
    assert missing == []


def test_every_page_and_picture_is_linked():
    linked = {path for page in PAGES for path, _ in links(page)}
    assert set(ROOT.glob("docs/**/*.*")) - linked == set()


def test_the_architecture_names_every_package_and_feature():
    folders = [path.parent.name for path in ROOT.glob("replayer/*/__init__.py")]
    folders += [f"features/{path.name}" for path in ROOT.glob("frontend/src/features/*")]
    text = (ROOT / "docs/architecture.md").read_text()
    assert [folder for folder in folders if f"`{folder}/`" not in text] == []
