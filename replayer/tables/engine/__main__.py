"""A query process. It answers a line of JSON with a line of JSON, until its input ends."""

import faulthandler
import os
import sys
from pathlib import Path

import duckdb
import msgspec

from replayer.tables import limits
from replayer.tables.engine.execution import Database
from replayer.tables.engine.guard import tables_named
from replayer.tables.engine.messages import Check, Checked, Execute, Executed, FileGone, Refused
from replayer.tables.engine.mistakes import from_duckdb
from replayer.tables.errors import QueryError


def main() -> None:
    _limit_this_process()
    decoder = msgspec.json.Decoder(Check | Execute)
    database, nowhere = Database(), Path(os.devnull).open("w")  # noqa: SIM115
    for request in map(decoder.decode, sys.stdin.buffer):
        # This watchdog is a thread in C, so it ends the process whatever the query is stuck in.
        faulthandler.dump_traceback_later(request.seconds, exit=True, file=nowhere)
        reply = msgspec.json.encode(_reply_to(request, database))
        faulthandler.cancel_dump_traceback_later()
        sys.stdout.buffer.write(reply + b"\n")
        sys.stdout.buffer.flush()


def _limit_this_process() -> None:
    if sys.platform != "win32":
        import resource

        os.nice(5)
        largest_file = limits.DOWNLOAD.megabytes * 10**6
        resource.setrlimit(resource.RLIMIT_FSIZE, (largest_file, largest_file))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if sys.platform == "linux":
            # DuckDB's own limit leaves out single large values, and the answer.
            everything = 2 * limits.MEGABYTES * 10**6
            resource.setrlimit(resource.RLIMIT_DATA, (everything, everything))


def _reply_to(
    request: Check | Execute, database: Database
) -> Checked | Executed | Refused | FileGone:
    try:
        if isinstance(request, Check):
            return Checked(tables_named(database.connection, request.query, request.tables))
        return database.execute(request)
    except QueryError as error:
        refusal = error
    except (duckdb.OutOfMemoryException, MemoryError):
        refusal = QueryError(f"The query needs more than {limits.MEGABYTES:,} MB of memory.")
    except duckdb.IOException:  # Its message would show a path.
        sources = request.sources if isinstance(request, Execute) else []
        if not all(Path(path).exists() for source in sources for path in source.paths):
            return FileGone()
        size = limits.DOWNLOAD.megabytes
        refusal = QueryError(f"A table cannot be read, or the answer is over {size} MB.")
    except duckdb.Error as error:
        refusal = from_duckdb(request.query, error)
    return Refused(str(refusal), refusal.position, refusal.length)


if __name__ == "__main__":
    main()
