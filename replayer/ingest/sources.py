"""From the folders, archives and files that a user names to what they hold."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from replayer.formats import archives
from replayer.formats.layouts.bundle import Findings
from replayer.ingest.files import InputError, blaming


def examine(sources: Iterable[Path], name: str | None, scratch: Path) -> Findings:
    """Unpacks archives under `scratch`. A source that gives nothing is one of the errors."""
    findings = Findings()
    for index, source in enumerate(sources):
        try:
            with blaming(source):
                if archives.is_archive(source.name) and source.is_file():
                    folder = scratch / str(index) / archives.stem(source.name)
                    shutil.rmtree(folder, ignore_errors=True)
                    findings.left_out |= archives.unpack(source, folder)
                    findings.add(folder, name)
                else:
                    findings.add(source, name)
        except InputError as error:
            findings.errors.append(str(error))
    return findings


def without_scratch(text: str, scratch: Path) -> str:
    """Names a file by its place in what the user gave, not by where it was put meanwhile."""
    return re.sub(rf"{re.escape(str(scratch))}/(?:unpacked/|sources/)?\w+/", "", text)
