"""Chromium, with `probe.js` in every page."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal

from playwright.sync_api import Page, sync_playwright

from tests.support import ROOT

_HERE = Path(__file__).parent
_FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]


@contextmanager
def new_page() -> Iterator[Page]:
    """A page in a new browser, so that no file, script or shader is cached."""
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium")),
            args=[*_FLAGS, "--disable-background-networking"],
        )
        page = browser.new_page(viewport={"width": 1280, "height": 720})
        page.add_init_script(path=_HERE / "probe.js")
        yield page
        browser.close()


def cold_load(url: str, until: Literal["firstFrame", "wholePage"]) -> Any:
    """What that function of the probe measures, in a new browser."""
    with new_page() as page:
        page.wait_for_timeout(500)  # The browser is still starting its own processes.
        page.add_init_script(
            f'addEventListener("DOMContentLoaded", () => {{ probe.result = probe.{until}() }})'
        )
        page.goto(url)
        return page.evaluate("probe.result")


def open_undrawn(page: Page, url: str) -> None:
    """Draw calls are counted and then dropped, since without a GPU they would take every core."""
    page.add_init_script('addEventListener("DOMContentLoaded", () => { probe.drawing = false })')
    page.goto(url)
    page.evaluate("replayer.seek(0)")


@contextmanager
def cube_page(folder: Path) -> Iterator[str]:
    """Bundles `cube.js` with the site's own three.js, and yields its address."""
    bundle = subprocess.check_output(
        ["node_modules/.bin/esbuild", "--bundle", "--minify", "--format=esm"],
        input=(_HERE / "cube.js").read_bytes(),
        cwd=ROOT / "frontend",
    )
    (folder / "cube.js").write_bytes(bundle)
    (folder / "index.html").write_text(
        '<!doctype html><script type="module" src="cube.js"></script>'
    )
    command = [sys.executable, "-u", "-m", "http.server", "0", "--bind", "127.0.0.1"]
    with subprocess.Popen(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout
            yield server.stdout.readline().split("(")[1].split(")")[0]
        finally:
            server.terminate()
