"""The process that performs jobs."""

import logging
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing import active_children
from threading import Event, Thread
from typing import NoReturn

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, connection
from django.utils.module_loading import import_string

from replayer.jobs import queue
from replayer.jobs.models import Job
from replayer.jobs.processes import processes_for, start_process

logger = logging.getLogger(__name__)

_POLL_SECONDS = 0.25
_PAUSE_AFTER_FAILURE_SECONDS = 2


def work_forever() -> NoReturn:
    """Starts a process for each waiting job, up to one a core. Each exits when idle."""
    for task in settings.JOB_TASKS.values():
        import_string(task)  # Once here, instead of in each process that is forked.
    while True:
        with _surviving_database_errors():
            busy = len(active_children())
            clean_up(busy)
            for _ in range(processes_for(busy + queue.waiting()) - busy):
                start_process(f"{__name__}.work_until_idle")
            time.sleep(_POLL_SECONDS)


def clean_up(living_processes: int = 0) -> None:
    queue.requeue_abandoned(living_processes)
    for chore in settings.JOB_CHORES:
        import_string(chore)()


def perform(job: Job) -> None:
    import_string(settings.JOB_TASKS[job.task])(job)


def work_until_idle() -> None:
    with _surviving_database_errors(), suppress(KeyboardInterrupt):
        while work_once():
            pass


def work_once() -> bool:
    job = queue.claim()
    if job is None:
        return False
    with _heartbeat(job):
        try:
            perform(job)
        except (OperationalError, InterfaceError):
            raise  # Not the job's fault. It is queued again once its heartbeat is missed.
        except Exception as error:
            logger.exception("The job %s went wrong.", job)
            cause = f"The server could not do this ({type(error).__name__}). Its log says more."
            queue.finish(job, queue.failure(cause), stopped=True)
    return True


def keep_a_worker_running() -> None:
    """Starts a worker as a child process, and another whenever it dies."""

    def supervise() -> NoReturn:
        while True:
            with start_command("worker", "--while-stdin-is-open") as worker:
                worker.wait()
            time.sleep(_PAUSE_AFTER_FAILURE_SECONDS)

    Thread(target=supervise, daemon=True).start()


def start_command(*arguments: str) -> subprocess.Popen[bytes]:
    """Starts `replayer ARGUMENTS` as a child, whose standard input closes if this process ends."""
    command = [sys.executable, "-P", "-m", "replayer", *arguments]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    # In its own session, so that Ctrl+C reaches it only through this process's end.
    return subprocess.Popen(command, stdin=subprocess.PIPE, env=environment, start_new_session=True)


def exit_when_stdin_closes() -> None:
    """Exits when the parent does. The pipe closes even if the parent is killed."""

    def watch() -> NoReturn:
        os.read(sys.stdin.fileno(), 1)
        os._exit(0)

    Thread(target=watch, daemon=True).start()


@contextmanager
def _surviving_database_errors() -> Iterator[None]:
    try:
        yield
    except DatabaseError as error:
        logger.warning("The worker is waiting for the database: %s", error)
        connection.close()
        time.sleep(_PAUSE_AFTER_FAILURE_SECONDS)


@contextmanager
def _heartbeat(job: Job) -> Iterator[None]:
    done = Event()

    def beat() -> None:
        while not done.wait(queue.HEARTBEAT.total_seconds()):
            with suppress(DatabaseError):
                queue.renew(job)
            connection.close()

    Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        done.set()
