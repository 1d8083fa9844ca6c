"""An import as a terminal shows it."""

from collections import Counter
from collections.abc import Callable, Iterable

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.text import Text

from replayer.importing.one_hour import Outcome
from replayer.importing.summary import Summary

_STYLES = {
    "imported": "green",
    "extended": "green",
    "corrected": "green",
    "unchanged": "dim",
    "failed": "red",
}


class Report:
    def __init__(self, reword: Callable[[str], str] = str) -> None:
        self._reword = reword
        self._out = Console(soft_wrap=True)
        self._errors = Console(soft_wrap=True, stderr=True)
        self.outcomes: list[Outcome] = []

    def begin(self, summary: Summary, errors: Iterable[str]) -> None:
        found = [f"{n} {what[:-1] if n == 1 else what}" for what, n in summary.found.items() if n]
        if found:
            self._out.print(self._plain(f"Found {', '.join(found)}."))
        for group in summary.left_out:
            paths = ", ".join(group.examples) + ", …" * (group.count > len(group.examples))
            self._out.print(
                self._plain(f"Left out {group.count} ({group.reason}): {paths}"), style="dim"
            )
        for note in summary.notes:
            self.note(note)
        for error in errors:
            self.add(Outcome("", "failed", error=error))

    def follow(self, outcomes: Iterable[Outcome], total: int) -> None:
        columns = "Importing", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()
        hidden = not self._out.is_terminal
        with Progress(*columns, console=self._out, transient=True, disable=hidden) as progress:
            task = progress.add_task("", total=total)
            for outcome in outcomes:
                self.add(outcome)
                progress.advance(task)

    def add(self, outcome: Outcome) -> None:
        self.outcomes.append(outcome)
        status = Text(f"{outcome.status:<10}", _STYLES[outcome.status])
        if outcome.error:
            self._errors.print(status + self._plain(outcome.error))
        else:
            self._out.print(status + self._plain(outcome.label))
        for warning in outcome.warnings:
            self.warn(warning)

    def note(self, note: str) -> None:
        self._out.print(self._plain(note))

    def warn(self, warning: str) -> None:
        self._errors.print(Text(f"{'warning':<10}", "yellow") + self._plain(warning))

    @property
    def failed(self) -> bool:
        return any(outcome.status == "failed" for outcome in self.outcomes)

    def conclude(self, site: str) -> None:
        counts = Counter[str](outcome.status for outcome in self.outcomes)
        summary = ", ".join(f"{counts[status]} {status}" for status in _STYLES if counts[status])
        masked = sum(outcome.masked for outcome in self.outcomes)
        self._out.print(self._plain(f"Hours: {summary}. Secrets masked: {masked}."))
        if urls := {outcome.url for outcome in self.outcomes if outcome.url}:
            self._out.print(self._plain(f"Open {site}{_page_listing(urls)}"))

    def _plain(self, text: str) -> Text:
        """File names and contents must not reach the terminal as control codes."""
        return Text("".join(c if c.isprintable() else ascii(c)[1:-1] for c in self._reword(text)))


def _page_listing(hour_urls: set[str]) -> str:
    """The page to open: the hour, or the run of several hours, or the library."""
    run_urls = {url.rsplit("/", 2)[0] for url in hour_urls}
    return next((min(urls) for urls in (hour_urls, run_urls) if len(urls) == 1), "/")
