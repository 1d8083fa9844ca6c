"""`python -m tests.resilience.pausing PATTERN COMMAND...` stops before a matching statement."""

import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from unittest.mock import patch

from django.db.backends.utils import CursorWrapper

from replayer import cli
from tests.support import ROOT


@contextmanager
def paused(site, pattern, *args):
    """Yields the command's process, stopped. Whatever is left of it is killed afterwards."""
    argv = [sys.executable, "-m", __name__, pattern, *map(str, args)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(argv, env=site.env, cwd=ROOT, **pipes) as process:
        try:
            assert os.WIFSTOPPED(os.waitpid(process.pid, os.WUNTRACED)[1]), process.stdout.read()
            yield process
        finally:
            process.kill()


def resume(process):
    process.send_signal(signal.SIGCONT)


def output_of(process):
    """Lets it run to its end."""
    resume(process)
    output = process.communicate(timeout=120)[0]
    assert "Traceback" not in output, output
    return output


def main():
    patterns, execute = [sys.argv.pop(1)], CursorWrapper.execute

    def pause_once(cursor, sql, params=None):
        if patterns and re.search(patterns[0], f"{sql} {params}"):
            patterns.clear()
            os.kill(os.getpid(), signal.SIGSTOP)
        return execute(cursor, sql, params)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job ignores it.
    # On one core, an import's hours are stored in order, by the process that is watched.
    with patch.object(CursorWrapper, "execute", pause_once), patch("os.cpu_count", lambda: 1):
        cli.main()


if __name__ == "__main__":
    main()
