"""How an import process starts. A new process loads this before Django is set up."""

import gc
import os
import sys
from multiprocessing import parent_process
from threading import Thread

import django


def prepare_process() -> None:
    if sys.platform != "win32":
        os.nice(10)  # Imports fill every core, and viewers should not wait for them.
    django.setup()
    gc.freeze()  # Or every full collection would walk through all of Django.
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """If the import is killed, its pool would otherwise wait for more work for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
