"""Work on every core. A new process loads this before Django is set up."""

import gc
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import parent_process
from threading import Thread

import django
from django.db import connections

_MOST_PROCESSES = 8


def pool_for(jobs: int) -> ProcessPoolExecutor | None:
    """None if this process might as well do them itself."""
    processes = min(jobs, os.cpu_count() or 1, _MOST_PROCESSES)
    if processes < 2:
        return None
    connections.close_all()  # A forked process must not share them.
    return ProcessPoolExecutor(processes, initializer=_prepare_process)


def _prepare_process() -> None:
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
