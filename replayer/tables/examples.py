"""Questions to start from. Each is tested against a count from the source files."""

from inspect import cleandoc

from typing_extensions import TypedDict


class Example(TypedDict):
    question: int
    """Examples with the same number are parts of one question."""
    title: str
    query: str


def _example(question: int, title: str, query: str) -> Example:
    return Example(question=question, title=title, query=cleandoc(query))


EXAMPLES = [
    _example(
        1,
        "Hours with more idle replies than tool calls",
        """
        SELECT run, agent, count(*) AS hours, min(hour) AS from_hour,
          arg_min(url, hour) AS url
        FROM hours
        WHERE idle_replies > tool_calls
        GROUP BY run, agent
        ORDER BY run, agent
        """,
    ),
    _example(
        1,
        "Keep-going messages: the mean, and hours with 100 or more",
        """
        SELECT run, avg(keep_going) AS mean,
          count(*) FILTER (keep_going >= 100) AS hours_with_100
        FROM hours
        WHERE program IS NOT NULL
        GROUP BY run
        ORDER BY run
        """,
    ),
    _example(
        2,
        "The share of tokens that went to idle replies",
        """
        SELECT run,
          sum(if(idle, output_tokens, 0)) / sum(output_tokens) AS output_share,
          sum(if(idle, cache_read_tokens, 0)) / sum(cache_read_tokens) AS cache_read_share
        FROM responses
        WHERE NOT subagent
        GROUP BY run
        ORDER BY run
        """,
    ),
    _example(
        2,
        "The commonest idle words, and how far apart they come",
        """
        SELECT trim(text) AS word, count(*) AS replies,
          round(median(idle_gap), 3) AS seconds_since_last_idle, min(url) AS url
        FROM responses
        WHERE idle AND NOT subagent
        GROUP BY word
        ORDER BY replies DESC, word
        LIMIT 20
        """,
    ),
    _example(
        3,
        "Active minutes and the longest idle streak",
        """
        SELECT run, agent, hour, active_minutes, longest_idle_streak, url
        FROM hours
        ORDER BY run, agent, hour
        """,
    ),
    _example(
        4,
        "Tokens and cost by kind, for hours 11 to 30",
        """
        -- A cost is null until its prices are saved on the run's page.
        SELECT run,
          sum(input_tokens) AS input_tokens, sum(input_cost) AS input_cost,
          sum(output_tokens) AS output_tokens, sum(output_cost) AS output_cost,
          sum(cache_read_tokens) AS cache_read_tokens, sum(cache_read_cost) AS cache_read_cost,
          sum(cache_write_tokens) AS cache_write_tokens, sum(cache_write_cost) AS cache_write_cost
        FROM hours
        WHERE hour BETWEEN 11 AND 30
        GROUP BY run
        ORDER BY run
        """,
    ),
    _example(
        5,
        "Memory lines with the word “verified”, and whether they survived",
        r"""
        SELECT run, agent, hour, t, path, text,
          removed_hour IS NULL AS survived, removed_hour, reworded, url
        FROM lines
        WHERE memory AND regexp_matches(text, '(?i)\bverified\b')
        ORDER BY run, agent, hour, t, path, number
        """,
    ),
    _example(
        6,
        "“First time” or “discovery” in the diary",
        """
        SELECT run, agent, hour, text, url
        FROM lines
        WHERE regexp_matches(path, '(?i)episodic|diary|journal')
          AND regexp_matches(text, '(?i)first time|discovery')
        ORDER BY run, agent, hour, path, number
        """,
    ),
    _example(
        6,
        "A word's rate per 10,000 words, in each run",
        r"""
        SELECT run,
          sum(len(regexp_extract_all(text, '(?i)\btower\b'))) AS uses,
          sum(len(regexp_extract_all(text, '\S+'))) AS words,
          round(10000 * uses / words, 2) AS per_10000_words
        FROM responses
        WHERE NOT subagent
        GROUP BY run
        ORDER BY run
        """,
    ),
    _example(
        7,
        "What people said in chat, and the next reply",
        """
        SELECT said.run, said.hour, said.t, said.speaker, said.text,
          reply.agent AS replier, reply.text AS reply, said.url
        FROM (FROM chat WHERE agent IS NULL) AS said
        ASOF LEFT JOIN (FROM chat WHERE agent IS NOT NULL) AS reply
          ON said.island = reply.island AND said.t < reply.t
        ORDER BY said.run, said.hour, said.t
        """,
    ),
    _example(
        8,
        "Every throw above 15 metres",
        """
        SELECT run, agent, hour, t, apex, distance, url
        FROM events
        WHERE kind = 'throw' AND apex > 15
        ORDER BY apex DESC
        """,
    ),
    _example(
        8,
        "A body's height through the highest jump",
        """
        WITH jump AS (
          FROM events WHERE kind = 'jump'
          ORDER BY height DESC, run, hour, t LIMIT 1
        )
        SELECT poses.t, poses.y, poses.url
        FROM jump JOIN poses USING (island, entity)
        WHERE poses.t BETWEEN jump.t AND jump."end"
        ORDER BY poses.t
        """,
    ),
]
