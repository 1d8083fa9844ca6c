"""Starts processes to work on every core. A new process loads this before Django is set up."""

import gc
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import Process, parent_process
from threading import Thread

import django
from django.db import connections
from django.utils.module_loading import import_string

_MOST_PROCESSES = 8


def processes_for(jobs: int) -> int:
    return min(jobs, os.cpu_count() or 1, _MOST_PROCESSES)


def process_pool(jobs: int) -> ProcessPoolExecutor:
    connections.close_all()  # A forked process must not share them.
    return ProcessPoolExecutor(processes_for(jobs), initializer=_prepare_process)


def start_process(function: str) -> None:
    """Runs a function, given by dotted path, in a process that can be killed on its own."""
    connections.close_all()
    Process(target=_run, args=[function], daemon=True).start()


def collect_cycles_rarely() -> None:
    """An import makes a great many objects, and hardly any cycles."""
    gc.set_threshold(50_000)


def _run(function: str) -> None:
    _prepare_process()
    import_string(function)()


def _prepare_process() -> None:
    if sys.platform != "win32":
        os.nice(10)  # Imports fill every core, and viewers should not wait for them.
    django.setup()
    gc.freeze()  # Otherwise every full collection would walk through all of Django.
    collect_cycles_rarely()
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """If the import is killed, its pool would otherwise wait for more work for ever."""
    if parent := parent_process():
        parent.join()
        os._exit(1)
