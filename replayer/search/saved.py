"""Searches that are kept as the query string of their address, as measures keep them."""

from urllib.parse import parse_qsl

from pydantic import ValidationError

from replayer.library.access import Visitor
from replayer.library.hour_range import HourRangeError
from replayer.search.errors import SearchError
from replayer.search.query import Search
from replayer.search.question import Question


def check_search(query_string: str) -> None:
    """Raises `SearchError` unless this is a search that can have hits."""
    if not _search(Visitor(), "", query_string).kinds:
        raise SearchError("This search can have no hits. Give it some text, or fewer filters.")


def count_by_hour(visitor: Visitor, run: str, query_string: str) -> dict[tuple[str, int], int]:
    """The hits in each hour that the search covers in this run, by agent name and hour number."""
    counts = _search(visitor, run, query_string).counts()
    return {(where.agent, where.hour): count.total() for where, count in counts.items()}


def _search(visitor: Visitor, run: str, query_string: str) -> Search:
    try:
        question = Question.model_validate({**dict(parse_qsl(query_string)), "run": run})
        return question.search(visitor)
    except HourRangeError as error:
        raise SearchError(str(error)) from error
    except ValidationError as invalid:
        first = invalid.errors()[0]
        raise SearchError(f"{first['loc'][0]}: {first['msg']}.") from invalid
