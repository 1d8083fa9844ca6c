"""Each row is a function from a `Bench` to figures."""

from benchmarks.rows import (
    importing,
    live,
    pages,
    playing,
    queries,
    questions,
    sizes,
    storage,
    viewers,
    waits,
)

ROWS = {
    "import": importing.thirty_hours,
    "memory": importing.heavy_hour,
    "growth": importing.growth,
    "bytes": sizes.world_bytes,
    "weight": playing.weight,
    "link": playing.cold_link,
    "seek": playing.seek,
    "play": playing.swarm,
    "marathon": playing.marathon,
    "search": queries.search,
    "figures": queries.run_figures,
    "sql": questions.sql,
    "regex": questions.regex,
    "viewers": viewers.crowd,
    "live": live.following,
    "export": storage.long_export,
    "versions": storage.many_versions,
    "delete": storage.deleting,
    "pages": pages.at_both_sizes,
    "waits": waits.everything_else,
}
