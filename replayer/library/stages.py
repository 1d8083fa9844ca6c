"""What is derived from an hour's stored record, in stages that each have a version."""

STAGE_VERSIONS = {"timeline": 1, "statistics": 1, "events": 2, "files": 1, "search": 2}
"""Raise a version when its stage would come out differently. Stored hours then redo that stage."""

ALL_STAGES = frozenset(STAGE_VERSIONS)


def outdated_stages(stored: dict[str, int]) -> frozenset[str]:
    """The stages to redo. If the timeline is outdated all are, since every stage reads it."""
    outdated = frozenset(s for s, version in STAGE_VERSIONS.items() if stored.get(s) != version)
    return ALL_STAGES if "timeline" in outdated else outdated
