"""Every measure of an hour: its name, its definition, and how several hours combine."""

from replayer.analysis.measures.built_in import IDLE_RULES, MEASURES
from replayer.analysis.measures.model import (
    Combination,
    Combined,
    Group,
    HourFacts,
    Measure,
    MeasureValues,
    Unit,
)

__all__ = [
    "IDLE_RULES",
    "MEASURES",
    "Combination",
    "Combined",
    "Group",
    "HourFacts",
    "Measure",
    "MeasureValues",
    "Unit",
]
