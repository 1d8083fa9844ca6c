"""Times work inside a process that has a site's settings, and prints the result as JSON."""

import sys
from contextlib import redirect_stdout
from functools import partial
from io import StringIO
from tempfile import TemporaryDirectory

import django
import orjson
from django.core.management import call_command

from benchmarks.figures import median_ms, milliseconds

django.setup()


from replayer.library.access import Visitor  # noqa: E402
from replayer.measures.facts import facts_of  # noqa: E402
from replayer.runs import figures  # noqa: E402


def run_figures(run: str) -> object:
    def read() -> figures.RunFigures:
        return figures.run_figures(facts_of(Visitor(), Visitor().run(run)), [])

    totals = {measure["key"]: measure["value"] for measure in read()["measures"]}
    return {"ms": median_ms(read, 9), "totals": totals}


def import_seconds(warm_up: str, source: str, name: str) -> float:
    """Without start-up, which varies by more than a small import takes."""
    with redirect_stdout(StringIO()):
        call_command("import", warm_up, name=f"before-{name}")
        return milliseconds(partial(call_command, "import", source, name=name)) / 1000


def export_seconds(link: str) -> float:
    def export() -> None:
        with TemporaryDirectory() as out, redirect_stdout(StringIO()):
            call_command("export", link, "--out", out)

    return median_ms(export, 3) / 1000


if __name__ == "__main__":
    task, *arguments = sys.argv[1:]
    print(orjson.dumps(globals()[task](*arguments)).decode())
