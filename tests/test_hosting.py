"""Starting, cloning and restoring, as docs/hosting.md describes them."""

import lzma
import os
import shutil
import subprocess
import sys

from tests.hours import write_hour
from tests.support import ROOT, Site, skip_without


def start_in_a_container(site, scripts):
    """Runs the image's script, up to the point where it would serve."""
    (scripts / "replayer").write_text(f'#!/bin/sh\nexec "{sys.executable}" "{ROOT}/manage.py" "$@"')
    (scripts / "replayer").chmod(0o755)
    env = site.env | {"PATH": f"{scripts}{os.pathsep}{os.environ['PATH']}"}
    subprocess.run(["sh", ROOT / "docker/web.sh", "--help"], env=env, check=True)


def runs_of(site):
    code = "for run in Run.objects.order_by('name').values_list('name', 'visibility'): print(*run)"
    return site.command("shell", "-v0", "-c", code).stdout.splitlines()


def test_a_restored_library_keeps_what_was_done_to_the_demo(new_site, tmp_path):
    site = new_site()
    start_in_a_container(site, tmp_path)
    site.command("delete", "demo-kimi")
    site.command("shell", "-c", "Run.objects.filter(name='demo-home').update(visibility='private')")

    database = site.env["DATABASE_URL"] or f"sqlite:///{site.home}/library.sqlite3"
    restored = Site(tmp_path / "new home", database)
    start_in_a_container(restored, tmp_path)
    assert runs_of(restored) == [
        "demo-claude public",
        "demo-codex public",
        "demo-home private",
        "demo-long public",
    ]


def test_a_backup_of_an_older_release_gains_no_demo(tmp_path):
    backup = lzma.decompress((ROOT / "tests/upgrades/0.1.0.sqlite3.xz").read_bytes())
    (tmp_path / "library.sqlite3").write_bytes(backup)
    site = Site(tmp_path)
    before = runs_of(site)
    start_in_a_container(site, tmp_path)
    assert runs_of(site) == before != []


def test_a_clone_with_autocrlf_changes_no_byte(tmp_path):
    if not shutil.which("git"):
        skip_without("Git")
    source, clone = tmp_path / "source", tmp_path / "clone"
    for folder in "docker", "fixtures/demo":
        shutil.copytree(ROOT / folder, source / folder)
    shutil.copy(ROOT / ".gitattributes", source)
    paths = [path.relative_to(source) for path in source.rglob("*") if path.is_file()]
    for command in ["init"], ["add", "-f", "."], ["checkout-index", "-a", f"--prefix={clone}/"]:
        subprocess.run(["git", "-c", "core.autocrlf=true", *command], cwd=source, check=True)
    assert [p for p in paths if (clone / p).read_bytes() != (source / p).read_bytes()] == []


def test_an_import_prints_the_port_of_its_server(site, tmp_path):
    hour = write_hour(tmp_path / "run/agent01/hour_01")
    assert f"Open {site.url}/runs/run/agent01/1" in site.command("import", hour).stdout
    not_started = Site(tmp_path / "home", REPLAYER_PORT="9000")
    assert "Open http://localhost:9000/runs/" in not_started.command("import", hour).stdout
