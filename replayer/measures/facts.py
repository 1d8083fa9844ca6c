"""The facts of each hour, which the run page and the `hours` table both measure."""

from collections import defaultdict
from collections.abc import Sequence

import orjson
from django.db.models import TextField
from django.db.models.fields.json import KeyTextTransform, KeyTransform
from django.db.models.functions import Cast
from msgspec.structs import replace

from replayer.analysis.measures import HourFacts
from replayer.formats.masking import Masker
from replayer.library.access import Visitor
from replayer.library.hour_range import EVERY_HOUR
from replayer.library.models import Hour, Run
from replayer.library.updates import UNMASKED
from replayer.measures.prices import prices_by_run


def facts_of(visitor: Visitor, run: Run, numbers: range = EVERY_HOUR) -> list[HourFacts]:
    return facts_by_run(visitor, [run], numbers)[run]


def facts_by_run(
    visitor: Visitor, runs: Sequence[Run], numbers: range = EVERY_HOUR
) -> dict[Run, list[HourFacts]]:
    """Each run's hours, ordered by agent and number, at the visitor's prices, in two queries."""
    prices = prices_by_run(visitor, runs)
    hours = Hour.objects.filter(agent__run__in=runs, number__range=(numbers[0], numbers[-1]))
    rows = hours.order_by("agent__name", "number").values(
        *("agent__run", "agent__name", "number", "recording", "transcript__program"),
        *("duration", "memory_size", "agent__title", "player_name", "messages_sent"),
        waits=UNMASKED,
        # As text, since Django's own decoding would take longer than all the rest.
        stats_json=Cast("stats", TextField()),
        # The whole summary holds a picture, which is far larger than the rest of the row.
        tower=_from_summary("tower", "blocks"),
        footing=_from_summary("highest", "height"),
        blocks=_from_summary("most_blocks"),
        jumps=_from_summary("counts", "jump"),
        summary=_from_summary("text"),
    )
    found, by_pk = defaultdict(list), {run.pk: run for run in runs}
    for row in rows:
        run, is_explained = by_pk[row["agent__run"]], row["blocks"] is not None
        facts = HourFacts(
            run=run.name,
            agent=row["agent__name"],
            number=row["number"],
            recording=row["recording"],
            program=row["transcript__program"],
            duration=row["duration"],
            stats=orjson.loads(row["stats_json"]),
            memory_size=row["memory_size"],
            tower=int(row["tower"] or 0),
            prices=prices[run],
            summary=row["summary"] or "",
            title=row["agent__title"] or row["agent__name"],
            player=row["player_name"],
            messages_sent=row["messages_sent"],
            highest_footing=None if row["footing"] is None else float(row["footing"]),
            most_blocks=int(row["blocks"]) if is_explained else None,
            jumps=int(row["jumps"] or 0) if is_explained else None,
        )
        found[run.pk].append(_masked(facts, run.masker()) if row["waits"] else facts)
    return {run: found[run.pk] for run in runs}


def _from_summary(key: str, inner: str = "") -> KeyTextTransform:
    summary = "explanation__summary"
    if inner:
        return KeyTextTransform(inner, KeyTransform(key, summary))
    return KeyTextTransform(key, summary)


def _masked(facts: HourFacts, masker: Masker) -> HourFacts:
    """Masks the names in an hour that waits to be masked again, so that its figures can show."""
    stats = {
        key: {masker.text(name): own for name, own in part.items()}
        if isinstance(part, dict)
        else part
        for key, part in facts.stats.items()
    }
    return replace(facts, stats=stats, summary="", player=masker.text(facts.player))
