"""Finds what the folders, archives and files that a user names hold."""

import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from replayer.formats import archives
from replayer.formats.layouts.bundle import Inventory
from replayer.importing.files import InputError, errors_name_file


def take_inventory(sources: Iterable[Path], name: str | None, scratch: Path) -> Inventory:
    """Lists the sources' content, and unpacks archives under `scratch`."""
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
    return re.sub(rf"{re.escape(str(scratch))}/(?:unpacked/|sources/)?\w+/", "", text)
