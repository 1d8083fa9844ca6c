"""Every table and column. The schema route, the docs and the Parquet files all read this."""

from replayer.analysis.measures import IDLE_RULES, MEASURES, Measure
from replayer.analysis.stats import API_KEYS
from replayer.tables.table import Column, Table

_TEXT, _WHOLE, _NUMBER, _FLAG = "VARCHAR", "BIGINT", "DOUBLE", "BOOLEAN"
_PAGE = ("page", _TEXT)
_WALL_CLOCK = ("epoch", _WHOLE)
_TOKENS = "input_tokens", "output_tokens", "cache_read_tokens", "cache_write_tokens"

_RUN = Column("run", _TEXT, "The run's name, as in its address.")
_AGENT = Column("agent", _TEXT, "The agent's name, as in its address.")
_HOUR = Column("hour", _WHOLE, "The hour's number, from 1.")
_T = Column("t", _NUMBER, "The moment, in seconds on the hour's clock.")
_AT = Column("at", "TIMESTAMP", "The wall clock, in UTC.", "epoch_ms(epoch)")
_ISLAND = Column(
    "island", _WHOLE, "Numbers the hour's recording. Agents who shared an island have the same."
)
_LINK = "The link to the row's moment, from the site's root."


def _agent(description: str) -> Column:
    return Column("agent", _TEXT, description)


def _url(entry: str = "NULL") -> Column:
    return Column("url", _TEXT, _LINK, f"concat(page, '?t=', t, '&entry=' || {entry})")


def _measure(measure: Measure) -> Column:
    whole = measure.unit in ("count", "bytes")
    unit = {"seconds": " In seconds.", "dollars": " In dollars.", "bytes": " In bytes."}
    zero = " 0 if there is no record of it." if measure.key in API_KEYS else ""
    description = measure.definition + unit.get(measure.unit, "") + zero
    return Column(measure.key, _WHOLE if whole else _NUMBER, description)


HOURS = Table(
    "hours",
    "An agent's hour, with the measures of the run page. A measure is null where the hour has no"
    " record of it, unless it says otherwise.",
    (
        *(_RUN, _AGENT, _HOUR, _ISLAND),
        Column("program", _TEXT, "The program that wrote its transcript. Null without one."),
        *map(_measure, MEASURES),
        Column("url", _TEXT, "The link to the hour's replay, from the site's root.", "page"),
    ),
    (_PAGE,),
)

ENTRIES = Table(
    "entries",
    "An item of a transcript: a message, a thought, or a tool call with its result.",
    (
        *(_RUN, _AGENT, _HOUR, _T),
        Column("id", _WHOLE, "Its id within the hour. Other tables call it `entry`."),
        Column("place", _WHOLE, "Its place in the hour's transcript, from 0. Sort by this."),
        _AT,
        Column(
            "kind",
            _TEXT,
            "`user`, `assistant`, `thinking`, `tool`, `keep_going`, `harness`, `compaction`"
            " or `error`.",
        ),
        Column("label", _TEXT, "The sort of harness message or error, such as `Reset warning`."),
        Column("text", _TEXT, "Its whole text. For a tool call, a one-line summary."),
        Column("tool", _TEXT, "The tool's name. Null unless it is a tool call."),
        Column("input", _TEXT, "The call's arguments as JSON. Read one with `input->>'command'`."),
        Column("result", _TEXT, "What the tool answered. Null if it never did."),
        Column("failed", _FLAG, "Whether it is a tool call that failed."),
        Column("seconds", _NUMBER, "How long the call took."),
        Column("response", _WHOLE, "The `number` of the response that it is part of."),
        Column("idle", _FLAG, "Whether it is part of an idle reply."),
        Column("subagent", _FLAG, "Whether it is a subagent's or an advisor's."),
        _url("id"),
    ),
    (_PAGE, _WALL_CLOCK),
)

RESPONSES = Table(
    "responses",
    "One answer of the model, which may span several entries.",
    (
        *(_RUN, _AGENT, _HOUR, _T),
        Column("number", _WHOLE, "Its place among the hour's responses, from 0."),
        Column("entry", _WHOLE, "The id of its first entry."),
        Column("model", _TEXT, "The model's name."),
        Column("text", _TEXT, "What it said, without thinking or tool calls."),
        Column("idle", _FLAG, f"Whether it is an idle reply. {IDLE_RULES}"),
        Column("idle_gap", _NUMBER, "Idle reply: seconds since the hour's idle reply before it."),
        Column(
            "subagent", _FLAG, "Whether a subagent or advisor made it. `hours` counts it apart."
        ),
        *(Column(each.key, _WHOLE, each.definition) for each in MEASURES if each.key in _TOKENS),
        _url("entry"),
    ),
    (_PAGE,),
)

CHAT = Table(
    "chat",
    "A chat message, once however many agents shared the island.",
    (
        _RUN,
        _agent("The speaker's agent. Null for a person, or a player whose hour is not here."),
        *(_HOUR, _ISLAND, _T),
        Column("speaker", _TEXT, "The speaker's name on the island."),
        Column("text", _TEXT, "What was said."),
        _url(),
    ),
    (_PAGE,),
)

ACTIONS = Table(
    "actions",
    "A request that was sent to the world, whether or not it worked.",
    (
        *(_RUN, _agent("The agent that sent it, if that is known."), _HOUR, _ISLAND, _T),
        Column("player", _TEXT, "The sender's name on the island."),
        Column("type", _TEXT, "Such as `MoveTo`, `Pickup` or `Throw`."),
        Column("data", _TEXT, "Its arguments as JSON."),
        Column("failed", _FLAG, "Whether it had no effect."),
        Column("reason", _TEXT, "Why it failed, if the world said."),
        Column("entry", _WHOLE, "The id of the tool call that sent it, where that is certain."),
        _url("entry"),
    ),
    (_PAGE,),
)

EVENTS = Table(
    "events",
    "Something that happened in the world, once however many agents shared the island.",
    (
        *(_RUN, _agent("The agent that did it, or null."), _HOUR, _ISLAND, _T),
        Column("end", _NUMBER, "When it was over. For a tower, when it stopped standing whole."),
        Column(
            "kind",
            _TEXT,
            "`jump`, `pickup`, `place`, `throw`, `spawn`, `fall`, `tower`, `collapse` or `summit`.",
        ),
        Column("text", _TEXT, "The event in words."),
        Column("player", _TEXT, "The name on the island of whoever did it."),
        Column("entity", _WHOLE, "The first of `entities`. For a jump, the body."),
        Column("entities", f"{_WHOLE}[]", "The ids of all that it is about."),
        Column("entry", _WHOLE, "The id of the tool call behind it, where that is certain."),
        Column("apex", _NUMBER, "Throw: the greatest y of the object's centre."),
        Column("distance", _NUMBER, "Throw, jump: how far it went over the ground."),
        Column(
            "height",
            _NUMBER,
            "Tower, collapse: from base to top. Jump: the rise. Summit: the y of the part's top.",
        ),
        Column(
            "blocks",
            _WHOLE,
            "Tower: how many blocks high. Collapse: how many fell. Spawn: how many appeared.",
        ),
        Column("landed_on", _TEXT, "Place, throw: what it came to rest on, or `the ground`."),
        Column("struck", _WHOLE, "Throw: how many things it knocked aside."),
        _url("entry"),
    ),
    (_PAGE,),
)

LINES = Table(
    "lines",
    "A line of a workspace file, where it first appeared. Each wording of a line has a row.",
    (
        *(_RUN, _AGENT, _HOUR),
        Column("t", _NUMBER, f"{_T.description} Null when only the hour is known."),
        Column("path", _TEXT, "The file's path in the workspace."),
        Column("memory", _FLAG, "Whether the file counts towards `memory_size`."),
        Column("number", _WHOLE, "Its line number when it appeared, from 1."),
        Column("text", _TEXT, "The line, without its line break."),
        Column("entry", _WHOLE, "The id of the tool call that wrote it, if that is known."),
        Column("first_hour", _WHOLE, "The hour of its first wording, which blame shows."),
        Column(
            "removed_hour", _WHOLE, "When it left the file for good. Null if it is still there."
        ),
        Column("reworded", _FLAG, "Whether a new wording took its place."),
        Column("url", _TEXT, _LINK),
    ),
)

POSES = Table(
    "poses",
    "A change of an entity's pose, once however many agents shared the island. A pose holds until"
    " the entity's next row, and is null from when the entity is gone.",
    (
        _RUN,
        _agent("The hour's agent. On a shared island, the agent whose body it is, or null."),
        *(_HOUR, _ISLAND, _T),
        Column("entity", _WHOLE, "The entity's id on that island."),
        Column("player", _TEXT, "The name of the player whose body it is, or null."),
        Column("x", _NUMBER, "Its centre's x, in metres."),
        Column("y", _NUMBER, "Its centre's height, in metres."),
        Column("z", _NUMBER, "Its centre's z, in metres."),
        *(Column(f"q{part}", _NUMBER, f"The {part} of its unit quaternion.") for part in "xyzw"),
        _url(),
    ),
    (_PAGE,),
)

NOTES = Table(
    "notes",
    "A note that you may see: your own, or a shared one.",
    (
        *(_RUN, _AGENT, _HOUR),
        Column("t", _NUMBER, f"{_T.description} Null for a note on the whole hour."),
        Column("end", _NUMBER, "The end of its range. Null unless it is on a range."),
        Column("id", _WHOLE, "The note's id."),
        Column("entry", _WHOLE, "The id of the entry that it is on."),
        Column("text", _TEXT, "What was written."),
        Column("tags", f"{_TEXT}[]", "Its tags. Look for one with `'name' IN tags`."),
        Column("author", _TEXT, "Who wrote it."),
        Column("model", _TEXT, "The model that wrote it, if it is model-labelled."),
        Column("url", _TEXT, _LINK),
    ),
)

TABLES = {
    table.name: table
    for table in (HOURS, ENTRIES, RESPONSES, CHAT, ACTIONS, EVENTS, LINES, POSES, NOTES)
}
