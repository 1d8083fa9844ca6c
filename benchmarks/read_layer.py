"""Times the read layer in a process that has a site's settings, and prints the result as JSON."""

import sys
from functools import partial
from itertools import islice

import django
import orjson

from benchmarks.figures import median_ms, milliseconds

django.setup()

from django.urls import reverse  # noqa: E402

from replayer.library.access import Visitor  # noqa: E402
from replayer.library.reading import figures  # noqa: E402
from replayer.search.finding import Search  # noqa: E402
from replayer.search.hits import hits  # noqa: E402

_PAGE = 50


def search(run: str, *words: str) -> object:
    """Each word is asked for once, in order."""

    def first_page(word: str) -> None:
        found = islice(Search(Visitor(), word, run).matches(), _PAGE)
        assert hits(list(found), word), f"Nothing holds {word}."

    reverse("library")  # A server has loaded its routes by now.
    pages = {word: milliseconds(partial(first_page, word)) for word in words}
    counts = {word: milliseconds(Search(Visitor(), word, run).counts) for word in words}
    return {"page": pages, "counts": counts}


def run_figures(run: str) -> object:
    def read() -> figures.RunFigures:
        return figures.run_figures(figures.facts_of(Visitor().run(run), {}), {})

    totals = {measure["key"]: measure["value"] for measure in read()["measures"]}
    return {"ms": median_ms(read, 9), "totals": totals}


if __name__ == "__main__":
    task, *arguments = sys.argv[1:]
    print(orjson.dumps(globals()[task](*arguments)).decode())
