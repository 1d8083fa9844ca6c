"""The rules of layering that import-linter cannot see."""

import re
import tomllib

from tests.support import ROOT

PACKAGE = ROOT / "replayer"
CONTRACT = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["importlinter"][
    "contracts"
][0]
DEPTH = {name: depth for depth, row in enumerate(CONTRACT["layers"]) for name in row.split(" | ")}
TEMPLATES = {
    path: path.relative_to(PACKAGE).parts for path in PACKAGE.glob("*/templates/**/*.html")
}


def test_a_template_uses_only_its_own_package_and_those_below_it():
    owners = {"/".join(parts[2:]): parts[0] for parts in TEMPLATES.values()}
    owners |= {path.stem: path.parts[-3] for path in PACKAGE.glob("*/templatetags/*.py")}
    uses = {
        (package, owners[name])
        for path, (package, *_) in TEMPLATES.items()
        for tag in re.findall(r"{% (?:load|include|extends) (.*?) %}", path.read_text())
        for name in tag.replace('"', "").split()
        if name in owners
    }
    upward = {(user, used) for user, used in uses if user != used and DEPTH[used] <= DEPTH[user]}
    assert upward == {("accounts", "server")}  # The sign-in pages extend the base page.


def test_the_library_knows_nothing_of_http():
    sources = {path.name: path.read_text() for path in (PACKAGE / "library").rglob("*.py")}
    using = {name for name, text in sources.items() if re.search(r"django\.(http|urls)", text)}
    assert using == {"admin.py", "models.py"}  # Django asks a model for its own address.
