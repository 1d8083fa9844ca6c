"""From the folders, archives and files that a user names to what they hold."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from replayer.formats import archives
from replayer.formats.layouts.bundle import Inventory
from replayer.importing.files import InputError, errors_name_file


def examine(sources: Iterable[Path], name: str | None, scratch: Path) -> Inventory:
    """Unpacks archives under `scratch`. A source that gives nothing is one of the errors."""
    inventory = Inventory()
    for index, source in enumerate(sources):
        try:
            with errors_name_file(source):
                if archives.is_archive(source.name) and source.is_file():
                    folder = scratch / str(index) / archives.stem(source.name)
                    shutil.rmtree(folder, ignore_errors=True)
                    inventory.left_out |= archives.unpack(source, folder)
                    inventory.add(folder, name)
                else:
                    inventory.add(source, name)
        except InputError as error:
            inventory.errors.append(str(error))
    return inventory


def without_scratch(text: str, scratch: Path) -> str:
    """Names a file by its place in what the user gave, not by where it was put meanwhile."""
    return re.sub(rf"{re.escape(str(scratch))}/(?:unpacked/|sources/)?\w+/", "", text)
